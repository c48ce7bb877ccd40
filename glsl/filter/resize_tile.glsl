// Resizes both axes in one pass, going down the image a block of rows at a time. Each invocation resizes one column
// into shared memory, and then teams of them make the target's pixels from there. Shared memory holds only one block,
// so that many groups run at once.
//   TEAM           2 or 4: the invocations that share a column of the target, each with its own rows
//   COLUMNS_EACH   of the target, for each team
// validate: CHANNELS=4 FORMAT=rgba8 WEIGH_BY=3 UNWEIGH_BY=3 ENCODE_SRGB=0 IS_FLOAT=0 INVOCATIONS=128 TEAM=2 COLUMNS_EACH=1
#include <filter/resize.glsl>

layout(local_size_x = INVOCATIONS) in;

uniform ivec2 tile_size; // Of the target, for each group. Its height is in whole blocks.

const int pitch = INVOCATIONS + TEAM / 2; // It spreads a team's rows over the banks.
shared Pixel resized[blockSize * pitch];

// The pixel in this invocation's column `part`, from the row that begins at `resized[row]`.
Pixel resizeRow(int part, int row);

ivec2 tileCorner() { return ivec2(gl_WorkGroupID.xy) * tile_size; }
int columnInTile(int part) { return (int(gl_LocalInvocationID.x) + part * INVOCATIONS) / TEAM; }

// Makes the tile's block `index`, given this invocation's column of it.
void writeBlock(int index, Pixel block[blockSize]) {
    int id = int(gl_LocalInvocationID.x);
    if (index > 0) barrier();
    for (int k = 0; k < blockSize; ++k) resized[k * pitch + id] = block[k];
    barrier();
    for (int part = 0; part < COLUMNS_EACH; ++part) {
        if (columnInTile(part) >= tile_size.x) continue;
        for (int k = 0; k < blockSize; k += TEAM) {
            int row = k + id % TEAM;
            writeTarget(tileCorner() + ivec2(columnInTile(part), index * blockSize + row), resizeRow(part, row * pitch));
        }
    }
}

// FShade's compute built-ins in GLSL: the id helpers, shared memory, a barrier, and buffer and image atomics.

#include <glisk/glisk.hpp>

int main() {
    const glisk::Context gpu;
    const glisk::Program mirror(gpu, R"(
        layout(local_size_x = 4, local_size_y = 2) in;
        buffer Result { int result[]; };
        buffer Total { uint total; };
        layout(r32i) uniform iimage2D per_group;
        shared int tile[8];
        void main() {
            ivec3 id = getWorkGroupId() * getWorkGroupSize() + getLocalId();
            tile[getLocalIndex()] = id.x + id.y * getWorkGroupCount().x * getWorkGroupSize().x;
            barrier();
            result[getGlobalIndex()] = tile[7 - getLocalIndex()];
            atomicAdd(total, 1u);
            imageAtomicMax(per_group, getWorkGroupId().xy, getGlobalId().x);
        })");
    const glisk::Buffer<int> result(gpu, 16);
    const glisk::AtomicCounter total(gpu);
    const glisk::Image per_group(gpu, {.size = {2, 1}, .format = glisk::Format::r32i});
    mirror.dispatch({8, 2}, result, total, per_group);

    const bool is_right = result.read() == std::vector{11, 10, 9, 8, 15, 14, 13, 12, 3, 2, 1, 0, 7, 6, 5, 4} &&
                          total.read() == 16 && per_group.read<int>() == std::vector{3, 7};
    return is_right ? 0 : 1;
}

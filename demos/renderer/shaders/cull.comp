layout(local_size_x = 64) in;

layout(std430) readonly buffer Towers { vec4 towers[]; };
layout(std430) writeonly buffer Visible { vec4 visible[]; };
layout(std430) buffer Command { uint vertices, instances, first_vertex, first_instance; };
uniform mat4 camera;

void main() {
    vec4 tower = towers[getGlobalId().x];
    vec3 half_size = vec3(0.5, 0.5 * tower.z, 0.5);
    vec4 centre = vec4(tower.x, half_size.y, tower.y, 1.0);

    // Each plane of the frustum is the matrix's last row plus or minus another.
    mat4 rows = transpose(camera);
    for (int i = 0; i < 6; ++i) {
        vec4 plane = rows[3] + (i < 3 ? rows[i % 3] : -rows[i % 3]);
        if (dot(plane, centre) + dot(abs(plane.xyz), half_size) < 0.0) return;
    }
    visible[atomicAdd(instances, 1u)] = tower;
}

// llvmpipe 22.3 gives an invocation and its neighbours 65,535 iterations over all their loops. Once those are spent,
// every loop ends after one pass, so a loop of two that runs last shows whether any was cut.
layout(std430) buffer glisk_LoopCheck { uint glisk_loop_was_cut; };
uniform int glisk_two; // A constant would be unrolled.

void glisk_check_loops() {
    // zink on llvmpipe folds uniforms into the program and then unrolls, so the loop also starts at an unknown value.
    int first = int(gl_WorkGroupID.x);
    int at = first;
    while (at < first + glisk_two) ++at;
    if (at == first + 1) glisk_loop_was_cut = 1u;
}

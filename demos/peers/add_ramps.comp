#version 430
layout(local_size_x = 32) in;

readonly buffer A { float a[]; };
readonly buffer B { float b[]; };
writeonly buffer C { float c[]; };

void add() {
    int i = getGlobalId().x;
    c[i] = a[i] + b[i];
}

void main() { add(); }

// Mistakes that must not compile, for compile_errors.cmake. A template reports an error only once, so each line uses
// types of its own.

#include <glisk/kernel.hpp>

using namespace glisk::shader;
using glisk::Buffer;
using glisk::Context;
using glisk::Kernel;

struct Unknown {
    float value;
};

struct Known {
    float value;
};
GLISK_STRUCT(Known, value);

struct Derived : Known {
    float more;
};

// clang-format off
void plain_if(Float x) { if (x > 0.f) x = 1; }                                  // error: use GLISK_IF
void plain_while(Int x) { while (x) --x; }                                      // error: use GLISK_IF, GLISK_WHILE
void plain_choice(UInt x) { x = x ? 1 : 2; }                                    // error: select(c, a, b)
void number_as_condition(Int x) { GLISK_IF (x) { x = 1; } }                     // error: a condition is a Bool
void narrowing(Int i, Float x) { i = x; }                                       // error: cast the value
void narrowing_sum(Int i) { i += 0.5f; }                                        // error: cast the right side
void other_sizes(Vec2 a, Vec3 b) { a + b; }                                     // error: give both one size
void float_remainder(Float x) { x % 2; }                                        // error: mod() for floats
void no_overload(Vec2 a) { cross(a, a); }                                       // error: GLSL has no cross()
void constant_output(Float x) { modf(x, 1.f); }                                 // error: pass a traced variable
void missing_component(Vec2 a) { a.xz(); }                                      // error: a component that the vector lacks
void too_few_parts(Float x) { Vec3 v(x, x); }                                   // error: more or fewer components
void float_index(Array<int> a, Float x) { a[x] = 1; }                           // error: an index is an Int or a UInt
void read_only(Array<const float> a) { a[0] = 1; }                              // error: const
void repeated_component(Vec2 a) { a.xx() = a; }                                 // error: const
void undescribed(Array<Unknown> a) { a[0]; }                                    // error: describe it with GLISK_STRUCT
void derived(Array<Derived> a) { a[0]; }                                        // error: describe it with GLISK_STRUCT
void bytes(Array<char> a) { a[0]; }                                             // error: multiple of 4 bytes
void host_parameter(Context& gpu) { Kernel k(gpu, [](float) {}); }              // error: write Float for float
void auto_parameter(Context& gpu) { Kernel k(gpu, [](auto) {}); }               // error: not auto
void returns(Context& gpu) { Kernel k(gpu, [](Int i) { return i; }); }          // error: a kernel returns nothing
void by_reference(Context& gpu, int n) { Kernel k(gpu, [&](Int i) { i += n; }); } // error: make that a parameter
void float_for_int(Kernel<void(Int)>& k) { k.dispatch(1, 2.7f); }               // error: would narrow: cast it
void size_for_int(Kernel<void(Int)>& k, std::size_t n) { k.dispatch(1, n); }    // error: constant
void negative(Kernel<void(UInt)>& k) { k.dispatch(1, -1); }                     // error: does_not_fit_the_parameter
void float_vector(Kernel<void(IVec2)>& k) { k.dispatch(1, glm::vec2()); }       // error: would narrow: cast it
void wrong_buffer(Kernel<void(Array<float>)>& k, Buffer<int>& b) { k.dispatch(1, b); } // error: View<float>
void const_view(Kernel<void(Array<int>)>& k, glisk::View<const int> v) { k.dispatch(1, v); } // error: View<int>
void pixel_argument(glisk::Image& m) { for_each_pixel(m, [](IVec2, Int i) { return i; }, 2.7f); } // error: would narrow
void two_references(Context& gpu, int n, glm::vec2 v) { Kernel k(gpu, [&n, v](Vec2 a) { a += v.x + n; }); } // error: make that a parameter
struct Owner { int n; void make(Context& gpu) { Kernel k(gpu, [this](Int i) { i += n; }); } }; // error: make that a parameter
void beside_vector(Context& gpu, int n, std::vector<int> v) { Kernel k(gpu, [&n, v](Int i) { i += v[0] + n; }); } // error: make that a parameter
struct Both { int n; void make(Context& gpu, int m) { Kernel k(gpu, [this, m](Int i) { i += n + m; }); } }; // error: make that a parameter
// clang-format on

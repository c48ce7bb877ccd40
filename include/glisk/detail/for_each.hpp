#pragma once

// Applies a macro to each of up to 256 arguments. Each rescan takes one. MSVC needs /Zc:preprocessor.
#define GLISK_DETAIL_FOR_EACH(macro, ...) GLISK_DETAIL_RESCAN_256(GLISK_DETAIL_STEP(macro, __VA_ARGS__, ))
#define GLISK_DETAIL_STEP(macro, first, ...)                                                                           \
    macro(first) __VA_OPT__(GLISK_DETAIL_NEXT GLISK_DETAIL_CALL(macro, __VA_ARGS__))
#define GLISK_DETAIL_NEXT() GLISK_DETAIL_STEP
#define GLISK_DETAIL_CALL ()
#define GLISK_DETAIL_RESCAN_256(...)                                                                                   \
    GLISK_DETAIL_RESCAN_64(GLISK_DETAIL_RESCAN_64(GLISK_DETAIL_RESCAN_64(GLISK_DETAIL_RESCAN_64(__VA_ARGS__))))
#define GLISK_DETAIL_RESCAN_64(...)                                                                                    \
    GLISK_DETAIL_RESCAN_16(GLISK_DETAIL_RESCAN_16(GLISK_DETAIL_RESCAN_16(GLISK_DETAIL_RESCAN_16(__VA_ARGS__))))
#define GLISK_DETAIL_RESCAN_16(...)                                                                                    \
    GLISK_DETAIL_RESCAN_4(GLISK_DETAIL_RESCAN_4(GLISK_DETAIL_RESCAN_4(GLISK_DETAIL_RESCAN_4(__VA_ARGS__))))
#define GLISK_DETAIL_RESCAN_4(...)                                                                                     \
    GLISK_DETAIL_RESCAN(GLISK_DETAIL_RESCAN(GLISK_DETAIL_RESCAN(GLISK_DETAIL_RESCAN(__VA_ARGS__))))
#define GLISK_DETAIL_RESCAN(...) __VA_ARGS__

#include "blur_job.hpp"
#include "harness.hpp"

#include <glisk/filter.hpp>
#include <glisk/glisk.hpp>

#ifdef GLISK_BENCH_OPENCV
#include <opencv2/imgproc.hpp>
#endif

namespace bench {
namespace {

struct Images {
    explicit Images(const BlurJob& job)
        : input(job.input()), source(gpu(), {.size = {job.width, job.height}}), target(gpu(), {.size = source.size()}) {
        source.write(input);
    }

    std::vector<std::uint8_t> input;
    glisk::Image source;
    glisk::Image target;
};

Case on_images(const BlurJob& job, const std::function<void(const Images&)>& blur) {
    const auto images = std::make_shared<Images>(job);
    return {[=] { blur(*images); }, [=] { return job.check(images->input, images->target.read<std::uint8_t>()); }};
}

Case glisk_blur(const BlurJob& job) {
    return on_images(job, [=](const Images& images) {
        glisk::gaussian_blur(images.source, images.target, {.sigma = float(job.sigma)});
    });
}

/// What most people write: a thread for each pixel, a pass for each axis, and an 8-bit image between them.
Case two_pass_blur(const BlurJob& job) {
    constexpr std::string_view text = R"(
        layout(local_size_x = 16, local_size_y = 16) in;
        layout(rgba8) readonly uniform image2D source;
        layout(rgba8) writeonly uniform image2D target;
        uniform ivec2 axis;
        uniform float taps[2 * RADIUS + 1];
        void main() {
            ivec2 pixel = getGlobalId().xy;
            vec4 sum = vec4(0.0);
            for (int i = -RADIUS; i <= RADIUS; ++i)
                sum += taps[i + RADIUS] * imageLoad(source, clamp(pixel + i * axis, ivec2(0), imageSize(source) - 1));
            imageStore(target, pixel, sum);
        })";
    const glisk::Extent size(job.width, job.height);
    const auto pass =
        std::make_shared<glisk::Program>(gpu(), text, glisk::ProgramOptions{.defines = {{"RADIUS", job.radius()}}});
    const auto between = std::make_shared<glisk::Image>(gpu(), glisk::ImageOptions{.size = size});
    return on_images(job, [=, taps = job.taps()](const Images& images) {
        pass->dispatch(size, images.source, *between, glm::ivec2(1, 0), taps);
        pass->dispatch(size, *between, images.target, glm::ivec2(0, 1), taps);
    });
}

#ifdef GLISK_BENCH_OPENCV
Case opencv_blur(const BlurJob& job) {
    const auto input = std::make_shared<std::vector<std::uint8_t>>(job.input());
    const auto output = std::make_shared<std::vector<std::uint8_t>>(input->size());
    const auto run = [=] {
        const cv::Mat source(job.height, job.width, CV_8UC4, input->data());
        cv::Mat target(job.height, job.width, CV_8UC4, output->data());
        const int taps = 2 * job.radius() + 1;
        cv::GaussianBlur(source, target, {taps, taps}, job.sigma, job.sigma, cv::BORDER_REPLICATE);
    };
    // OpenCV's weights for 8-bit images have 8 bits themselves.
    return on_cpu(run, [=] { return job.check(*input, *output, 2); });
}
#endif

const Topic blur([] {
    for (const BlurJob& job : blur_jobs) {
        add(job.name("glisk"), [=] { return glisk_blur(job); });
        add(job.name("two imageLoad passes"), [=] { return two_pass_blur(job); });
#ifdef GLISK_BENCH_OPENCV
        add(job.name("OpenCV"), [=] { return opencv_blur(job); });
#endif
    }
});

} // namespace
} // namespace bench

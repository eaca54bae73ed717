#include "core/collision/blend_trace.h"

namespace hitscope {

BlendImages blendImagesOf(const BitMask& a, const BitMask& b)
{
    constexpr int longestSide = 2048;
    const PixelRect& window = a.area();
    const auto divideUp = [](int value, int by) { return (value + by - 1) / by; };
    const int stride = std::max(1, divideUp(std::max(window.width(), window.height()), longestSide));
    const auto paint = [&](Image& image, const BitMask& mask, Color color) {
        mask.forEachRun([&](int y, int from, int to) {
            Color* row = &image.at(0, (y - window.top) / stride);
            std::fill(row + (from - window.left) / stride, row + divideUp(to - window.left, stride), color);
        });
    };

    BlendImages images;
    images.afterA = Image(divideUp(window.width(), stride), divideUp(window.height(), stride), blend_color::neither);
    images.toStage = Matrix::translation(window.toRect().topLeft()) * Matrix::scaling(stride, stride);
    paint(images.afterA, a, blend_color::onlyA);
    images.afterB = images.afterA;
    paint(images.afterB, b, blend_color::onlyB);
    BitMask both = a;
    both &= b;
    paint(images.afterB, both, blend_color::both);
    return images;
}

void traceBlend(Trace& trace, BlendImages images, const std::string& found)
{
    const auto add = [&](Image image, Role role, StepRange steps) {
        trace.images.push_back({std::make_shared<const Image>(std::move(image)), images.toStage, role, steps});
    };
    const int width = images.afterB.width();
    const int height = images.afterB.height();
    Image cyan(width, height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            cyan.at(x, y) = images.afterB.at(x, y) == blend_color::both ? blend_color::both : 0;
        }
    }

    const std::int64_t drawA = trace.beginStep("A is drawn in red on the white window.").from;
    trace.images.push_back({std::make_shared<const Image>(1, 1, blend_color::neither),
                            images.toStage * Matrix::scaling(width, height),
                            Role::Window,
                            {drawA - 1, drawA}});
    add(std::move(images.afterA), Role::Window, {drawA, drawA + 1});
    add(std::move(images.afterB), Role::Window,
        trace.beginStep("B is drawn in white by difference: on white it gives black, on red it gives cyan."));
    add(std::move(cyan), Role::Found, trace.beginStep(found));
    trace.swatches = {{blend_color::neither, "neither"},
                      {blend_color::onlyA, "A only"},
                      {blend_color::onlyB, "B only"},
                      {blend_color::both, "both"}};
}

} // namespace hitscope

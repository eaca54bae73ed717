#include "core/collision/blend_trace.h"

#include "core/geometry/rect_text.h"
#include "core/support/text.h"

namespace hitscope {

namespace {

/// Paints masks of one area into images, which for a very large area are reduced.
class MaskPainter {
public:
    explicit MaskPainter(const PixelRect& area)
        : m_area(area), m_stride(std::max(1, divideUp(std::max(area.width(), area.height()), longestSide)))
    {
    }

    [[nodiscard]] Image blank(Color color) const
    {
        return {divideUp(m_area.width(), m_stride), divideUp(m_area.height(), m_stride), color};
    }
    [[nodiscard]] Matrix toStage() const
    {
        return Matrix::translation(m_area.toRect().topLeft()) * Matrix::scaling(m_stride, m_stride);
    }
    [[nodiscard]] Image painted(Image image, const BitMask& mask, Color color) const
    {
        mask.forEachRun([&](int y, int from, int to) {
            Color* row = &image.at(0, (y - m_area.top) / m_stride);
            std::fill(row + (from - m_area.left) / m_stride, row + divideUp(to - m_area.left, m_stride), color);
        });
        return image;
    }

private:
    static constexpr int longestSide = 2048;
    static int divideUp(int value, int by) { return (value + by - 1) / by; }

    PixelRect m_area;
    int m_stride;
};

} // namespace

BlendImages blendImagesOf(const BitMask& a, const BitMask& b)
{
    const MaskPainter painter(a.area());
    BitMask both = a;
    both &= b;
    BlendImages images{.afterA = painter.painted(painter.blank(blend_color::neither), a, blend_color::onlyA),
                       .toStage = painter.toStage()};
    images.afterB = painter.painted(painter.painted(images.afterA, b, blend_color::onlyB), both, blend_color::both);
    return images;
}

void traceMasks(Trace& trace, const BitMask& a, const BitMask& b)
{
    const MaskPainter painter(a.area());
    const auto add = [&](const BitMask& mask, Role role, const std::string& caption) {
        const Color color = role == Role::Found ? blend_color::both : blend_color::neither;
        const StepRange steps = trace.beginStep(caption);
        if (!trace.isForLastCaption) {
            trace.images.push_back({std::make_shared<const Image>(painter.painted(painter.blank(0), mask, color)),
                                    painter.toStage(), role, steps});
        }
    };
    BitMask both = a;
    both &= b;
    const auto common = both.bounds();
    add(a, Role::A, "A is solid at " + formatCount(a.count(), "pixel") + " of the searched area.");
    add(b, Role::B, "B is solid at " + formatCount(b.count(), "pixel") + " of the searched area.");
    add(both, Role::Found,
        common ? "Both are solid at " + formatCount(both.count(), "pixel") + ", within " +
                     describeSizeAndPlace(common->toRect()) + ": a hit."
               : "No pixel is solid in both: a miss.");
}

void traceBlend(Trace& trace, BlendImages images, const std::string& found)
{
    const auto add = [&](Image image, Role role, StepRange steps) {
        trace.images.push_back({std::make_shared<const Image>(std::move(image)), images.toStage, role, steps});
    };
    const PixelRect area = images.afterB.area();
    Image cyan = imageOver(
        area, [&](int x, int y) { return images.afterB.at(x, y) == blend_color::both ? blend_color::both : 0; });

    const std::int64_t drawA = trace.beginStep("A is drawn in red on a white background.").from;
    trace.images.push_back({std::make_shared<const Image>(1, 1, blend_color::neither),
                            images.toStage * Matrix::scaling(area.width(), area.height()),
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

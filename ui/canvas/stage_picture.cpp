#include "ui/canvas/stage_picture.h"

#include "core/render/qt_geometry.h"

#include <cstring>

namespace hitscope {
namespace {

/// How far past its box, in pixels, a part can draw: a hairline, smoothed.
constexpr double fringe = 2;

Rect stageBoxOfPart(const Part& part)
{
    return part.toStage.mapBox(boundsOf(part.content).value_or(Rect{}));
}

bool boxesMeet(const Rect& p, const Rect& q)
{
    return p.top <= q.bottom && q.top <= p.bottom && p.left <= q.right && q.left <= p.right;
}

} // namespace

void StagePicture::setFigure(Figure figure)
{
    m_shift = {};
    m_entries.clear();
    m_stamps.clear();
    m_boxes.resize(figure.parts.size());
    m_entries.reserve(figure.parts.size());
    for (Part& part : figure.parts) {
        const auto node = static_cast<std::size_t>(part.node);
        m_indexOf.resize(std::max(m_indexOf.size(), node + 1));
        m_indexOf[node] = m_entries.size();
        m_boxes[m_entries.size()] = stageBoxOfPart(part);
        const SpriteStamp* stamp = stampFor(part);
        m_entries.push_back({ArtPainter(std::move(part)), stamp});
    }
    m_toImage.reset();
}

void StagePicture::setPart(Part part)
{
    if (m_shift != Point{}) {
        part = std::move(Figure{{std::move(part)}, {}}.mapped(Matrix::translation(-m_shift)).parts.front());
    }
    const std::size_t index = m_indexOf.at(static_cast<std::size_t>(part.node));
    markStale(m_boxes[index]);
    m_boxes[index] = stageBoxOfPart(part);
    markStale(m_boxes[index]);
    Entry& entry = m_entries[index];
    entry.stamp = stampFor(part);
    entry.art.setPart(std::move(part));
}

Figure StagePicture::partsNear(const Rect& area) const
{
    const Rect unmoved = area.moved(-m_shift);
    Figure near;
    for (std::size_t i = 0; i < m_boxes.size(); ++i) {
        if (boxesMeet(m_boxes[i], unmoved)) {
            near.parts.push_back(m_entries[i].art.part());
        }
    }
    return near.mapped(Matrix::translation(m_shift));
}

const QImage& StagePicture::image(const Matrix& fromStage, QSize size)
{
    if (m_image.size() != size) {
        m_image = QImage(size, QImage::Format_ARGB32_Premultiplied);
        m_toImage.reset();
    }
    // A drag is rounded on the stage, and so misses whole pixels of the image by an amount that no one can see.
    const double unseen = m_shift == Point{} ? 1e-6 : 0.03;
    const Matrix toImage = fromStage * Matrix::translation(m_shift);
    const auto before = std::exchange(m_toImage, toImage);
    const Point pan = toImage.origin() - before.value_or(toImage).origin();
    const Point wholePan{std::round(pan.x), std::round(pan.y)};
    const bool scrolls = isCrowded() && before && before->a == toImage.a && length(pan - wholePan) < unseen &&
                         std::abs(wholePan.x) < size.width() && std::abs(wholePan.y) < size.height();
    if (scrolls) {
        // What is drawn next must line up with what is kept, and the differences must not add up.
        m_toImage = m_shift == Point{} ? toImage : Matrix::translation(wholePan) * *before;
        scroll(toPixel(wholePan.x), toPixel(wholePan.y));
        for (const Rect& box : m_stale) {
            redraw(PixelRect::covering(toImage.mapBox(box).grown(fringe)));
        }
    } else if (before != toImage || !m_stale.empty()) {
        redraw({0, 0, size.width(), size.height()});
    }
    m_stale.clear();
    return m_image;
}

/// QPainter smooths better than a stamp, but its pixels depend a little on the area that is drawn. So a scene for
/// which it is quick enough is drawn whole, by QPainter.
bool StagePicture::isCrowded() const
{
    return m_boxes.size() > 200;
}

const SpriteStamp* StagePicture::stampFor(const Part& part)
{
    const auto* bitmap = std::get_if<Bitmap>(&part.content);
    if (!isCrowded() || bitmap == nullptr || !part.clips.empty() ||
        std::max(bitmap->texture->width(), bitmap->texture->height()) > SpriteStamp::longestSide) {
        return nullptr;
    }
    return &m_stamps.try_emplace(bitmap->texture, bitmap->texture->image()).first->second;
}

void StagePicture::markStale(const Rect& box)
{
    // Each stale box costs a search through all the parts, so they are kept few.
    constexpr std::size_t mostBoxes = 4;
    std::optional<Rect> united = box;
    const bool full = m_stale.size() == mostBoxes;
    std::erase_if(m_stale, [&](const Rect& other) {
        const bool joins = full || boxesMeet(other, box);
        if (joins) {
            unite(united, other);
        }
        return joins;
    });
    m_stale.push_back(*united);
}

void StagePicture::scroll(int right, int down)
{
    if (right == 0 && down == 0) {
        return;
    }
    const int width = m_image.width();
    const int height = m_image.height();
    const PixelRect kept = PixelRect{right, down, width + right, height + down}.intersected({0, 0, width, height});
    for (int row = 0; row < kept.height(); ++row) {
        const int y = down > 0 ? kept.bottom - 1 - row : kept.top + row;
        std::memmove(reinterpret_cast<QRgb*>(m_image.scanLine(y)) + kept.left,
                     reinterpret_cast<const QRgb*>(m_image.constScanLine(y - down)) + (kept.left - right),
                     static_cast<std::size_t>(kept.width()) * sizeof(QRgb));
    }
    redraw({0, 0, width, kept.top});
    redraw({0, kept.bottom, width, height});
    redraw({0, kept.top, kept.left, kept.bottom});
    redraw({kept.right, kept.top, width, kept.bottom});
}

void StagePicture::redraw(const PixelRect& wanted)
{
    const PixelRect area = wanted.intersected({0, 0, m_image.width(), m_image.height()});
    if (area.isEmpty()) {
        return;
    }
    // The painter gets an image of just these pixels, so that it does no work outside them.
    QImage window(m_image.scanLine(area.top) + area.left * qsizetype{sizeof(QRgb)}, area.width(), area.height(),
                  m_image.bytesPerLine(), m_image.format());
    window.fill(Qt::transparent);
    QPainter painter(&window);
    painter.setTransform(toQt(Matrix::translation(-area.toRect().topLeft()) * *m_toImage));
    const Rect onStage = m_toImage->inverse().value_or(Matrix{}).mapBox(area.toRect().grown(fringe));
    for (std::size_t i = 0; i < m_boxes.size(); ++i) {
        if (!boxesMeet(m_boxes[i], onStage)) {
            continue;
        }
        const auto& [art, stamp] = m_entries[i];
        if (stamp != nullptr) {
            stamp->draw(m_image, area, *m_toImage * art.part().toStage, art.part().opacity);
        } else {
            art.paint(painter);
        }
    }
}

} // namespace hitscope

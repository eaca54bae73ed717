#pragma once

#include "core/render/art_painter.h"
#include "ui/canvas/sprite_stamp.h"

#include <unordered_map>

namespace hitscope {

/// The stage's art as an image that is kept between frames. In a crowded scene, only what an edit or a pan has
/// changed is drawn again.
class StagePicture {
public:
    void setFigure(Figure figure);
    /// Replaces the part of the same node, which must be in the figure.
    void setPart(Part part);
    /// Moves every part on the stage. It costs no more than a pan.
    void moveAll(Point shift) { m_shift = m_shift + shift; }

    [[nodiscard]] std::size_t partCount() const { return m_entries.size(); }
    [[nodiscard]] bool isCrowded() const;

    /// The parts whose boxes meet a stage box, in drawing order.
    [[nodiscard]] Figure partsNear(const Rect& area) const;

    /// `fromStage` only zooms and pans.
    const QImage& image(const Matrix& fromStage, QSize size);

private:
    struct Entry {
        ArtPainter art;
        /// Null for a part that `art` draws.
        const SpriteStamp* stamp = nullptr;
    };

    const SpriteStamp* stampFor(const Part& part);
    void markStale(const Rect& box);
    /// Moves what is drawn, and draws the strips that this uncovers.
    void scroll(int right, int down);
    void redraw(const PixelRect& wanted);

    /// The entries, the boxes and `m_toImage` are in stage space as it was before this move.
    Point m_shift;
    /// In drawing order. The stage boxes lie apart from the entries so that searching them is quick.
    std::vector<Entry> m_entries;
    std::vector<Rect> m_boxes;
    /// By node id.
    std::vector<std::size_t> m_indexOf;
    std::unordered_map<std::shared_ptr<const Texture>, SpriteStamp> m_stamps;

    QImage m_image;
    /// Nothing if all of the image is stale.
    std::optional<Matrix> m_toImage;
    std::vector<Rect> m_stale;
};

} // namespace hitscope

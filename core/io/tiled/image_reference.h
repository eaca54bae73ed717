#pragma once

#include "core/io/tiled/import_state.h"

namespace hitscope::tiled {

/// The image of a tileset, a tile or an image layer.
class ImageReference {
public:
    /// Nothing if `owner` names no image.
    static std::optional<ImageReference> of(const Element& owner, ImportState& state);

    /// The image's real size, or the stated one if its file is missing.
    [[nodiscard]] const PixelRect& area() const { return m_area; }
    [[nodiscard]] std::optional<int> statedWidth() const { return m_statedWidth; }
    [[nodiscard]] Bitmap cut(const PixelRect& part, ImportState& state) const;

private:
    explicit ImageReference(Element at) : m_at(std::move(at)) {}

    [[nodiscard]] Bitmap load(const ImageSource& source, ImportState& state) const;

    Element m_at;
    ImageSource m_source;
    PixelRect m_area;
    std::optional<int> m_statedWidth;
    bool m_missing = false;
};

} // namespace hitscope::tiled

#pragma once

#include "core/io/godot/node_tree.h"
#include "core/scene/art.h"

namespace hitscope::tscn {

/// A Texture2D, or a part of one.
struct Picture {
    /// Its pixels. They may fill less than `size`, as those of an AtlasTexture with a margin do.
    Bitmap bitmap{};
    /// Where the bitmap's top left corner lies.
    Point corner{};
    /// As Godot has it.
    Point size{};

    [[nodiscard]] bool isMissing() const { return !bitmap.source->problem.empty(); }
};

/// What is drawn where a region reaches past its texture. The numbers are those of CanvasItem.TextureRepeat.
enum class Beyond { Nothing = 0, Edge = 1, Repeat = 2, Mirror = 3 };

/// Turns texture resources into pictures, each once. Its functions throw a ReadFailure.
class Textures {
public:
    explicit Textures(Reading& reading) : m_reading(reading), m_bitmaps(reading.missing) {}

    /// Nothing for null, and nothing, with a warning about `user`, for a kind of texture that is not read.
    std::optional<Picture> load(const Value& reference, const TreeNode& user, int depth = 0);

    /// The part with this corner and size, cut at the nearest whole pixels.
    Picture cut(const Picture& whole, Point corner, Point size, Beyond beyond, const TreeNode& user);

    /// One clear pixel, for a frame that shows nothing.
    Bitmap clearBitmap();

    [[nodiscard]] const std::vector<std::string>& warnings() const { return m_bitmaps.warnings(); }

private:
    std::optional<Picture> loadAsset(const Resource& texture, const TreeNode& user);
    std::optional<Picture> loadAtlasPart(const Resource& texture, const TreeNode& user, int depth);
    Picture pictureOf(const ImageSource& source, const Value& at);
    Bitmap embed(const QImage& image, const Section& at);
    Bitmap extended(const Picture& whole, const PixelRect& area, Beyond beyond, const TreeNode& user);

    Reading& m_reading;
    BitmapLoader m_bitmaps;
    std::map<QString, Picture> m_assets;
    std::map<const Section*, Picture> m_made;
    std::map<std::tuple<const Texture*, std::array<int, 4>, Beyond>, Bitmap> m_cuts;
    /// The pixels of the images that are in no file.
    std::int64_t m_madeTexels = 0;
};

} // namespace hitscope::tscn

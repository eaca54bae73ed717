#pragma once

#include "core/scene/art.h"

#include <QImage>
#include <map>
#include <tuple>

namespace hitscope {

/// Turns image sources into bitmaps. Equal sources share one texture, and each file is decoded once.
class BitmapLoader {
public:
    /// An image built into the program comes back embedded, so that a saved scene does not depend on it.
    Result<Bitmap> load(const ImageSource& source);

private:
    struct Decoded {
        Bitmap whole;
        std::map<std::tuple<int, int, int, int, std::optional<Color>>, Bitmap> variants;
    };

    std::map<std::pair<std::string, int>, Decoded> m_decoded;
};

/// The bytes of an image file as a data: URI.
std::string dataUri(const QByteArray& bytes);

/// A bitmap that carries its pixels in the scene, as a PNG data: URI.
Result<Bitmap> embeddedBitmap(const QImage& image);

} // namespace hitscope

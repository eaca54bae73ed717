#pragma once

#include "core/collision/published/scratch_bitmap.h"

#include <mutex>

namespace hitscope {

/// Searches a published routine's scratch bitmap for many positions of B, without drawing it each time.
///
/// Whether a pixel of that bitmap has the wanted colour depends only on each object's own alpha there. An object's
/// alphas depend only on where it lies between whole pixels, so it is drawn whole once for each such place.
class KeptDrawings {
public:
    /// A pixel has the colour if both objects, drawn with `transform`, have one of `alphas` there.
    /// Null where moving B changes how it is drawn, or if clear pixels count.
    static std::shared_ptr<KeptDrawings> of(const Query& query, const flash::ColorTransform& transform,
                                            const AlphaSet& alphas);
    /// The same for searchForCyan.
    static std::shared_ptr<KeptDrawings> forCyan(const Query& query, int tolerance);

    KeptDrawings(const flash::ColorTransform& transform, const AlphaSet& alphas)
        : m_transform(transform), m_alphas(alphas)
    {
    }

    /// An answer that has only `hit`. `fromStage` maps to the window's space, if that is not the stage. It does not
    /// apply if the player would throw, or if the drawings would take too much memory. Thread-safe.
    Answer search(const Query& query, const Rect& window, Player player,
                  const std::optional<flash::TwipMatrix>& fromStage = {});

private:
    /// Along one axis: the twips past a whole pixel, and how many bitmaps lie half a pixel past a negative one. Those
    /// snap the other way.
    using Phase = std::pair<int, std::ptrdiff_t>;
    struct Drawing {
        BitMask solid;
        /// In twips.
        Point drawnAt;
    };
    struct Object {
        /// Where its bitmaps lie from its origin, in twips along each axis.
        std::vector<double> bitmapXs;
        std::vector<double> bitmapYs;
        std::map<std::pair<Phase, Phase>, Drawing> drawings;
    };

    /// Null if there is no room for it.
    const Drawing* drawingOf(Object& object, const Scene& scene, NodeId id, const flash::TwipMatrix& matrix);

    flash::ColorTransform m_transform;
    AlphaSet m_alphas;
    /// Held while an object is drawn too, so that no two threads draw the same.
    std::mutex m_mutex;
    std::array<Object, 2> m_objects;
    std::int64_t m_pixelsKept = 0;
};

} // namespace hitscope

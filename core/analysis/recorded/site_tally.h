#pragma once

#include "core/analysis/recorded/call_geometry.h"

namespace hitscope {

/// Why a game's decision differs from what the player saw.
enum class RecordedCause {
    EmptyBox,
    /// As EmptyBox, and even the boxes around the solid art are apart.
    Padding,
    LooseFit,
    IgnoredTransform,
    FaintPixels,
    Drifted,
    WrongOffset,
    Tunnelling,
    LateSignal,
    /// The tested shapes are not known, or give another answer than the game did.
    Unexplained,
    /// Only ever a note.
    TightFit,
    // The rest are about a physics engine's bodies.
    Shifted,
    NotFlipped,
    NotScaled,
    SticksOut,
    NotRefreshed,
    InContainer,
    /// The shapes overlap, and something other than geometry keeps the engine from saying so.
    FilteredOut,
};

/// "empty-box", "late-signal" and so on. Padding has the id of EmptyBox.
std::string idOf(RecordedCause cause);
std::optional<RecordedCause> recordedCauseNamed(std::string_view id);

using PairAtSite = std::tuple<SiteId, ObjectId, ObjectId>;

/// Frames `first` to `last`, as indices.
struct FrameRun {
    std::size_t first = 0;
    std::size_t last = 0;
};

/// The wrong decisions of one cause at one site.
struct CauseTally {
    /// The worst of them.
    struct Example {
        double error = 0;
        std::size_t frame = 0;
        std::size_t callIndex = 0;
        Call call{};
        std::string a{};
        std::string b{};
        /// Whether it is B, and not A, whose shape is at fault.
        bool blamesB = false;
    };

    std::int64_t count = 0;
    std::int64_t falsePositives = 0;
    Example worst{};
    /// In order. Once there are very many, runs that lie close together are joined.
    std::vector<FrameRun> runs{};

    void add(const GameFrame& frame, std::size_t callIndex, double error, bool blamesB = false);
    void merge(const CauseTally& other);

private:
    void addRun(FrameRun run);

    std::size_t m_joinedGap = 1;
};

/// Where on one frame's move B's art and its tested shape both met A's, in pixels along that move.
struct JumpedSpan {
    double step = 0;
    double from = 0;
    double to = 0;
};

/// All that has been seen of the calls at one site.
struct SiteTally {
    std::int64_t judged = 0;
    std::int64_t unjudged = 0;
    std::int64_t hits = 0;
    /// The hits that a finer test of the same pair goes with.
    std::int64_t refinedHits = 0;
    /// The hits between two things that both have art.
    std::int64_t hitsOfArt = 0;
    /// The hits after which the two boxes rest against each other. Of those, the ones on which something moved, and
    /// the ones on which it moved after the call.
    std::int64_t restingHits = 0;
    std::int64_t slidingHits = 0;
    std::int64_t pushedHits = 0;
    /// The calls whose shapes lie on their pictures, and the farthest that they ever lie from there.
    std::int64_t alignedCalls = 0;
    double largestOffset = 0;
    /// The frames on which the truth changed, and the answer with it.
    std::int64_t promptChanges = 0;
    bool testsPoints = false;
    bool hasMovingTarget = false;

    /// The wrong decisions: as they were made, with the pixels that are drawn, with the shapes put on their pictures,
    /// and with the boxes around the solid art.
    std::int64_t wrong = 0;
    std::int64_t wrongByPixels = 0;
    std::int64_t wrongRealigned = 0;
    std::int64_t wrongByTightBoxes = 0;
    std::map<RecordedCause, CauseTally> causes{};
    /// Of the first few thousand times that something tunnelled.
    std::vector<JumpedSpan> jumps{};

    [[nodiscard]] bool guardsFinerTest() const { return hits > 0 && refinedHits * 2 >= hits; }
    [[nodiscard]] bool testsButtons() const { return testsPoints && !hasMovingTarget; }
    /// Its hits are pushed apart or stood on, as with walls and floors, for which boxes are the usual choice.
    [[nodiscard]] bool keepsBodiesApart() const
    {
        return slidingHits >= 3 && (restingHits * 10 >= hitsOfArt * 6 || pushedHits * 4 >= hitsOfArt);
    }
    /// Its offset is often right and never far off, as when a game tests where it is about to move.
    [[nodiscard]] bool looksAhead() const { return alignedCalls * 10 >= judged && largestOffset <= 32; }
};

} // namespace hitscope

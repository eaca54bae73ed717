#pragma once

#include "core/io/recording/recording_index.h"
#include "core/io/recording/words.h"

namespace hitscope {

/// Follows a recording's objects and calls, line by line from a keyframe.
class FrameParser {
public:
    FrameParser(const RecordingIndex& index, std::size_t firstFrame) : m_index(index), m_frame{firstFrame} {}

    /// Whether lines with this first word are its own. Blank lines and comments are.
    static bool takes(std::string_view keyword);

    /// True if the line ends a frame, which `frame` then is until the next line. Throws a ReadFailure without a place.
    bool read(std::string_view keyword, LineWords& words);
    [[nodiscard]] const GameFrame& frame() const { return m_frame; }
    /// Forgets the objects, as a keyframe does, all but how they were moving.
    void clear();

private:
    /// What is known of an object besides what a frame shows.
    struct Track {
        Point size{};
        /// Its middle when the last frame was drawn, and how far it had moved in that frame.
        std::optional<Point> middle{};
        Point moved{};
    };

    void beginFrame();
    [[nodiscard]] std::size_t placeOf(ObjectId id) const;
    [[nodiscard]] Point middleOf(std::size_t place) const;
    [[nodiscard]] Point sizeOf(ImageId id) const;
    [[nodiscard]] std::shared_ptr<const RecordedBody> bodyOf(BodyId id) const;
    void spawn(LineWords& words);
    void remove(ObjectId id);
    void move(LineWords& words);
    void change(std::string_view keyword, LineWords& words);
    void readTest(LineWords& words);
    void takeBody(CallSide& side) const;
    void readSide(CallSide& side, LineWords& words) const;

    const RecordingIndex& m_index;
    GameFrame m_frame;
    bool m_hasEnded = false;
    /// In the order of the frame's objects.
    std::vector<Track> m_tracks;
    std::unordered_map<ObjectId, std::size_t> m_places;
    std::unordered_map<ObjectId, Point> m_movesBeforeKeyframe;
    SiteId m_checkedSite = SiteId::None;
};

} // namespace hitscope

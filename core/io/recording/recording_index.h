#pragma once

#include "core/recording/recording.h"

#include <QFile>
#include <unordered_map>

namespace hitscope {

inline constexpr std::string_view recordingSignature = "hitscope-recording";
inline constexpr int recordingVersion = 1;

/// The sizes past which a recording is refused. docs/recording-format.md lists them.
namespace limits {
inline constexpr std::int64_t recordingBytes = std::int64_t{16} << 30;
/// Of one line, and of one block once it is unpacked.
inline constexpr std::int64_t recordingPieceBytes = std::int64_t{64} << 20;
inline constexpr std::size_t recordedImages = 2'000'000;
inline constexpr std::size_t recordedBodies = 200'000;
/// Of one object.
inline constexpr std::size_t recordedParts = 64;
inline constexpr std::size_t recordedSites = 100'000;
inline constexpr std::size_t recordedObjectsInAFrame = 100'000;
inline constexpr std::size_t recordedCallsInAFrame = 500'000;
} // namespace limits

/// Where things are in a recording's file. It is built by one pass that unpacks no block and decodes no image.
struct RecordingIndex {
    /// A place between two lines.
    struct Position {
        std::int64_t offset = 0;
        /// The lines before it. A block counts as one.
        std::int64_t line = 0;
        /// The frames that end before it.
        std::size_t frames = 0;
    };
    struct ImageEntry {
        Position position{};
        Point size{};
        AnimationFrame shows{};
    };

    Recording::About about{.isFinished = false};
    /// Places from which frames can be read without what came before. The first follows the signature.
    std::vector<Position> keyframes{};
    std::unordered_map<ImageId, ImageEntry> images{};
    std::unordered_map<SiteId, Site> sites{};
    std::unordered_map<BodyId, std::shared_ptr<const RecordedBody>> bodies{};
    /// After the last whole line or block.
    Position end{};

    /// Takes in what the file has after `end`, so a growing file is read only once. Throws a ReadFailure.
    void extend(QFile& file);
};

/// The next line, with its line end if it has one. Throws a ReadFailure past the limit on its length.
QByteArray readRecordingLine(QFile& file);

inline std::string_view withoutLineEnd(const QByteArray& line)
{
    return {line.constData(), static_cast<std::size_t>(line.size() - (line.endsWith('\n') ? 1 : 0))};
}

/// `error`, at a line of the file, or at a line within the block that starts there.
Error atRecordingLine(Error error, std::int64_t line, std::int64_t lineInBlock = 0);

} // namespace hitscope

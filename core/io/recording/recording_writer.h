#pragma once

#include "core/raster/image.h"
#include "core/recording/game_frame.h"
#include "core/support/result.h"

#include <QElapsedTimer>
#include <QFile>
#include <QHash>
#include <unordered_map>

namespace hitscope {

/// Appends to a `.hitrec` file. Frames are written as their changes, in packed blocks, several times a second.
/// After a failed write it does nothing, and `status` says why.
class RecordingWriter {
public:
    /// Replaces any file at `path`.
    explicit RecordingWriter(const QString& path);

    [[nodiscard]] const Status& status() const { return m_status; }
    [[nodiscard]] std::size_t frameCount() const { return m_frames; }

    void setEngine(const std::string& engine, const std::string& version);
    void addBlindSpot(const std::string& sentence);
    void nameLayer(int layer, const std::string& name);
    /// An image with the pixels of an earlier one gets that one's id, and keeps that one's place in an animation.
    ImageId addImage(const Image& image, const AnimationFrame& shows = {});
    /// Gives the body its id, or returns an earlier one that equals it. Objects may have only bodies from here.
    std::shared_ptr<const RecordedBody> addBody(RecordedBody body);
    /// For a new site, or to add to what is known of one. New code for a cause is added to the earlier code.
    void describeSite(SiteId id, const Site& site);
    /// Each side's object and parts must be among the frame's. One that an earlier frame had, and this one lacks, is
    /// gone.
    void addFrame(const GameFrame& frame);
    /// Writes the frames that are waiting.
    void flush();
    /// Also marks the recording as whole.
    void finish();

private:
    struct Written : ShownObject {
        std::size_t lastFrame = 0;
    };

    void append(const std::string& lines);
    void put(std::string_view keyword, std::initializer_list<double> numbers);
    void putNumbers(std::initializer_list<double> numbers);
    void beginKeyframe();
    Written& spawn(const ShownObject& object);
    void pose(Written& written, const PosedImage& posed);
    void setParts(Written& written, const std::vector<ObjectId>& parts);
    void poseSide(const CallSide& side);
    void show(Written& written, const ShownObject& object);
    void putSide(const CallSide& side);

    QFile m_file;
    Status m_status = Done{};
    QHash<QByteArray, ImageId> m_imagesByDigest;
    /// By id.
    std::vector<Point> m_imageSizes{Point{}};
    std::unordered_map<std::string, std::shared_ptr<const RecordedBody>> m_bodiesByJson;
    std::unordered_map<SiteId, Site> m_sites;
    std::unordered_map<ObjectId, Written> m_objects;
    std::optional<Rect> m_view;
    std::size_t m_frames = 0;

    /// The text of the frames that are waiting.
    std::string m_block;
    std::size_t m_framesInBlock = 0;
    bool m_blockIsKeyframe = false;
    std::size_t m_bytesSinceKeyframe = 0;
    /// What restating the objects took at the last keyframe.
    std::size_t m_keyframeBytes = 0;
    QElapsedTimer m_sinceFlush;
};

} // namespace hitscope

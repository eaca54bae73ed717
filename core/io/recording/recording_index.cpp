#include "core/io/recording/recording_index.h"

#include "core/io/image/image_codec.h"
#include "core/io/recording/body_json.h"
#include "core/io/recording/frame_parser.h"
#include "core/scene/physics_words.h"

#include <QtEndian>

namespace hitscope {
namespace {

void readSignature(QByteArray line)
{
    if (line.startsWith("\xEF\xBB\xBF")) {
        line.remove(0, 3);
    }
    LineWords words(std::string_view(line.constData(), static_cast<std::size_t>(line.trimmed().size())));
    if (words.word() != recordingSignature) {
        throw ReadFailure{{.cause = "this is not a recording, which is UTF-8 and starts with \"" +
                                    std::string(recordingSignature) + " 1\"",
                           .code = Error::Code::UnknownFormat}};
    }
    if (const auto version = words.id("the format's version"); version != recordingVersion) {
        throw ReadFailure{{.cause = "this recording has format version " + std::to_string(version) +
                                    ", which needs a newer Hitscope"}};
    }
}

/// From the PNG's header, which its first 32 letters hold.
Point sizeOfEncodedPng(std::string_view base64)
{
    const QByteArray start =
        QByteArray::fromBase64(QByteArray(base64.data(), std::min<qsizetype>(std::ssize(base64), 32)));
    if (start.size() < 24 || !start.startsWith("\x89PNG")) {
        LineWords::fail("a PNG in base64", base64);
    }
    const auto width = qFromBigEndian<quint32>(start.constData() + 16);
    const auto height = qFromBigEndian<quint32>(start.constData() + 20);
    orThrow(checkImageSize(width, height));
    return {static_cast<double>(width), static_cast<double>(height)};
}

void checkCount(std::size_t count, std::size_t most, std::string_view noun)
{
    if (count > most) {
        throw ReadFailure{
            {.cause = "a recording may have at most " + formatCount(static_cast<std::int64_t>(most), noun)}};
    }
}

/// False if the line says nothing about a site.
bool readSiteLine(RecordingIndex& index, std::string_view keyword, LineWords& words)
{
    static constexpr std::array keywords{"site", "source", "method", "offset", "guard", "remedy", "deepest", "deaf"};
    if (std::ranges::find(keywords, keyword) == keywords.end()) {
        return false;
    }
    const auto id = words.id<SiteId>("a site's number");
    if (index.sites.contains(id) == (keyword == "site")) {
        throw ReadFailure{{.cause = "site " + std::to_string(static_cast<std::uint32_t>(id)) +
                                    (keyword == "site" ? " is defined twice" : " is not yet defined")}};
    }
    Site& site = index.sites[id];
    checkCount(index.sites.size(), limits::recordedSites, "site");
    if (keyword == "site") {
        site.line = words.id("a line number", 0);
        site.call = words.word();
        site.file = words.rest();
    } else if (keyword == "remedy") {
        // The code starts after a bar, so that it keeps its indentation.
        std::string& code = site.remedies[std::string(words.word())];
        const std::string_view line = words.rest();
        code += std::string(code.empty() ? "" : "\n").append(line.substr(line.starts_with('|') ? 1 : 0));
    } else if (keyword == "source" || keyword == "method") {
        (keyword == "source" ? site.source : site.method) = words.rest();
    } else if (keyword == "deepest") {
        site.deepestOverlap = words.number("a depth");
    } else if (keyword == "deaf") {
        site.isDeaf = true;
    } else {
        (keyword == "offset" ? site.takesOffset : site.isGuard) = true;
    }
    return true;
}

/// False if the line does not describe a body, a layer or an animation.
bool readArtLine(RecordingIndex& index, std::string_view keyword, LineWords& words)
{
    if (keyword == "body") {
        const auto id = words.id<BodyId>("a body's number");
        const std::string_view text = words.rest();
        const Json json = orThrow(parseJson(QByteArray(text.data(), std::ssize(text))));
        JsonFields fields(json);
        RecordedBody body = readRecordedBody(fields);
        body.id = id;
        if (!index.bodies.try_emplace(id, std::make_shared<const RecordedBody>(std::move(body))).second) {
            throw ReadFailure{
                {.cause = "body " + std::to_string(static_cast<std::uint32_t>(id)) + " is defined twice"}};
        }
        checkCount(index.bodies.size(), limits::recordedBodies, "different body shape");
    } else if (keyword == "layer") {
        const auto layer = words.id<int>("a layer's number");
        checkCount(static_cast<std::size_t>(layer), collisionLayerCount, "layer");
        index.about.layerNames[layer] = words.rest();
    } else if (keyword == "animation") {
        const auto image = index.images.find(words.id<ImageId>("an image's number"));
        if (image == index.images.end()) {
            throw ReadFailure{{.cause = "this image is not yet defined"}};
        }
        image->second.shows.frame = words.id("a frame's number", 0);
        image->second.shows.animation = words.rest();
    } else {
        return false;
    }
    return true;
}

/// Moves `next` past a block's bytes. False if the file ends within them.
bool skipBlock(QFile& file, LineWords& words, RecordingIndex::Position& next)
{
    const std::int64_t bytes = words.id("the block's length in bytes");
    const std::size_t frames = words.id("the number of frames in the block");
    if (bytes > limits::recordingPieceBytes ||
        std::cmp_greater(frames, limits::recordingPieceBytes / std::ssize("frame"))) {
        throw ReadFailure{{.cause = "the block is past the limit of 64 MiB"}};
    }
    next.offset += bytes;
    next.frames += frames;
    return next.offset <= file.size() && file.seek(next.offset);
}

/// False if the file ends within what the line announces.
bool indexLine(RecordingIndex& index, QFile& file, LineWords words, RecordingIndex::Position& next)
{
    constexpr std::size_t mostBlindSpots = 200;
    const std::string_view keyword = words.word();
    if (keyword == "zstd") {
        return skipBlock(file, words, next);
    }
    if (keyword == "frame") {
        ++next.frames;
    } else if (keyword == "keyframe") {
        index.keyframes.push_back(index.end);
    } else if (keyword == "image") {
        const auto id = words.id<ImageId>("an image's number");
        if (!index.images.try_emplace(id, RecordingIndex::ImageEntry{index.end, sizeOfEncodedPng(words.rest())})
                 .second) {
            throw ReadFailure{
                {.cause = "image " + std::to_string(static_cast<std::uint32_t>(id)) + " is defined twice"}};
        }
        checkCount(index.images.size(), limits::recordedImages, "image");
    } else if (keyword == "engine") {
        index.about.engine = words.word();
        index.about.version = words.rest();
    } else if (keyword == "blind") {
        index.about.blindSpots.emplace_back(words.rest());
        index.about.blindSpots.resize(std::min(index.about.blindSpots.size(), mostBlindSpots));
    } else if (keyword == "end") {
        index.about.isFinished = true;
    } else if (!FrameParser::takes(keyword) && !readSiteLine(index, keyword, words) &&
               !readArtLine(index, keyword, words)) {
        LineWords::fail("a keyword such as object, move, test or frame", keyword);
    }
    return true;
}

} // namespace

QByteArray readRecordingLine(QFile& file)
{
    constexpr qint64 usualLine = 4096;
    QByteArray line = file.readLine(usualLine);
    while (!line.endsWith('\n') && !file.atEnd() && file.error() == QFile::NoError) {
        if (line.size() > limits::recordingPieceBytes) {
            throw ReadFailure{{.cause = "the line is past the limit of 64 MiB"}};
        }
        line += file.readLine(std::max(line.size(), qsizetype{usualLine}));
    }
    return line;
}

Error atRecordingLine(Error error, std::int64_t line, std::int64_t lineInBlock)
{
    error.position.line = line;
    error.place = (lineInBlock > 0 ? "line " + std::to_string(lineInBlock) + " of the block at " : "") + "line " +
                  std::to_string(line);
    return error;
}

void RecordingIndex::extend(QFile& file)
{
    if (file.size() > limits::recordingBytes) {
        throw ReadFailure{{.cause = "the recording is past the limit of 16 GiB"}};
    }
    file.seek(end.offset);
    try {
        while (!file.atEnd()) {
            const QByteArray line = end.line == 0 ? file.readLine(100) : readRecordingLine(file);
            // A last line without its end may be cut off, unless it is one that is whole in a single word.
            const bool isWhole = line.endsWith('\n') || line == "frame" || line == "end";
            Position next{end.offset + line.size(), end.line + 1, end.frames};
            if (end.line == 0) {
                readSignature(line);
                keyframes.push_back(next);
            } else if (!isWhole || !indexLine(*this, file, LineWords(withoutLineEnd(line)), next)) {
                break;
            }
            end = next;
        }
    } catch (const ReadFailure& failure) {
        throw ReadFailure{atRecordingLine(failure.error, end.line + 1)};
    }
    if (end.line == 0) {
        throw ReadFailure{{.cause = "the file is empty", .code = Error::Code::CutShort}};
    }
}

} // namespace hitscope

#include "core/io/recording/recording_writer.h"

#include "core/io/image/image_codec.h"
#include "core/io/recording/body_json.h"
#include "core/io/recording/recording_index.h"
#include "core/scene/placement.h"
#include "core/support/text.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <charconv>
#include <zstd.h>

namespace hitscope {
namespace {

/// Showing a frame means reading about this much, which takes a few milliseconds.
constexpr std::size_t bytesBetweenKeyframes = 600'000;

template <class Id> double numberOfId(Id id)
{
    return static_cast<std::uint32_t>(id);
}

std::string onOneLine(std::string text)
{
    std::ranges::replace_if(
        text, [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
    return text;
}

std::string asOneWord(const std::string& text)
{
    std::string word = text.empty() ? "-" : onOneLine(text);
    std::ranges::replace_if(
        word, [](char letter) { return letter == ' ' || letter == '\t'; }, '_');
    return word;
}

} // namespace

RecordingWriter::RecordingWriter(const QString& path) : m_file(path)
{
    // A window that has the old file open keeps it, if it is removed and not emptied.
    if (QFileInfo(path).isFile() && !QFileInfo(path).isSymLink() && QFileInfo(path).isWritable()) {
        m_file.remove();
    }
    if (!m_file.open(QIODevice::WriteOnly | QIODevice::Unbuffered)) {
        m_status = Error{path.toStdString(), {}, "it cannot be written: " + m_file.errorString().toStdString()};
    }
    append(std::string(recordingSignature) + " " + std::to_string(recordingVersion) + "\n");
    m_sinceFlush.start();
}

void RecordingWriter::append(const std::string& lines)
{
    if (m_status && m_file.write(lines.data(), std::ssize(lines)) != std::ssize(lines)) {
        m_status =
            Error{m_file.fileName().toStdString(), {}, "it cannot be written: " + m_file.errorString().toStdString()};
    }
}

void RecordingWriter::setEngine(const std::string& engine, const std::string& version)
{
    append("engine " + asOneWord(engine) + " " + onOneLine(version) + "\n");
}

void RecordingWriter::addBlindSpot(const std::string& sentence)
{
    append("blind " + onOneLine(sentence) + "\n");
}

void RecordingWriter::nameLayer(int layer, const std::string& name)
{
    append("layer " + std::to_string(layer) + " " + onOneLine(name) + "\n");
}

std::shared_ptr<const RecordedBody> RecordingWriter::addBody(RecordedBody body)
{
    const auto [entry, isNew] = m_bodiesByJson.try_emplace(formatRecordedBody(body));
    if (isNew) {
        body.id = static_cast<BodyId>(m_bodiesByJson.size());
        if (m_bodiesByJson.size() > limits::recordedBodies) {
            m_status =
                Error{m_file.fileName().toStdString(),
                      {},
                      "the game has had more than " + formatCount(limits::recordedBodies, "different body shape")};
        }
        append("body " + formatExact(numberOfId(body.id)) + " " + entry->first + "\n");
        entry->second = std::make_shared<const RecordedBody>(std::move(body));
    }
    return entry->second;
}

ImageId RecordingWriter::addImage(const Image& image, const AnimationFrame& shows)
{
    const QImage view = viewAsQImage(image);
    const QByteArray digest =
        QByteArray::number(image.width()) +
        QCryptographicHash::hash(QByteArrayView(view.constBits(), view.sizeInBytes()), QCryptographicHash::Sha1);
    ImageId& id = m_imagesByDigest[digest];
    if (id == ImageId::None) {
        id = static_cast<ImageId>(m_imageSizes.size());
        m_imageSizes.push_back(image.area().toRect().bottomRight());
        append("image " + formatExact(numberOfId(id)) + " " + encodePng(view).toBase64().toStdString() + "\n");
        if (!shows.animation.empty()) {
            append("animation " + formatExact(numberOfId(id)) + " " + std::to_string(shows.frame) + " " +
                   onOneLine(shows.animation) + "\n");
        }
    }
    return id;
}

void RecordingWriter::describeSite(SiteId id, const Site& site)
{
    const std::string number = " " + std::to_string(static_cast<std::uint32_t>(id)) + " ";
    std::string lines;
    if (!m_sites.contains(id)) {
        lines = "site" + number + std::to_string(site.line) + " " + asOneWord(site.call) + " " + onOneLine(site.file) +
                "\n";
        lines += site.source.empty() ? "" : "source" + number + onOneLine(site.source) + "\n";
        lines += site.method.empty() ? "" : "method" + number + asOneWord(site.method) + "\n";
        lines += site.takesOffset ? "offset" + number + "\n" : "";
        lines += site.deepestOverlap > 0 ? "deepest" + number + formatExact(site.deepestOverlap) + "\n" : "";
    }
    Site& known = m_sites[id];
    if (site.isDeaf && !std::exchange(known.isDeaf, true)) {
        lines += "deaf" + number + "\n";
    }
    if (site.isGuard && !std::exchange(known.isGuard, true)) {
        lines += "guard" + number + "\n";
    }
    for (const auto& [cause, code] : site.remedies) {
        if (known.remedies.emplace(std::string(cause).append(" ").append(code), "").second) {
            for (const QString& line : QString::fromStdString(code).split('\n')) {
                lines.append("remedy")
                    .append(number)
                    .append(asOneWord(cause))
                    .append(" |")
                    .append(onOneLine(line.toStdString()))
                    .append("\n");
            }
        }
    }
    append(lines);
}

void RecordingWriter::putNumbers(std::initializer_list<double> numbers)
{
    for (const double number : numbers) {
        std::array<char, 32> text{' '};
        const auto whole = static_cast<std::int64_t>(std::clamp(number, -1e15, 1e15));
        char* end = static_cast<double>(whole) == number ? std::to_chars(&text[1], text.end(), whole).ptr
                                                         : std::to_chars(&text[1], text.end(), number).ptr;
        m_block.append(text.data(), end);
    }
}

void RecordingWriter::put(std::string_view keyword, std::initializer_list<double> numbers)
{
    m_block += keyword;
    putNumbers(numbers);
    m_block += '\n';
}

RecordingWriter::Written& RecordingWriter::spawn(const ShownObject& object)
{
    const auto entry = m_objects.try_emplace(object.object);
    Written& written = entry.first->second;
    if (entry.second) {
        written.object = object.object;
        written.name = object.name;
        // No pose equals this one, so the first is always written.
        written.pose.tx = std::numeric_limits<double>::quiet_NaN();
        m_block += "object";
        putNumbers({numberOfId(object.object)});
        m_block += " " + onOneLine(object.name) + "\n";
    }
    return written;
}

void RecordingWriter::pose(Written& written, const PosedImage& posed)
{
    const double id = numberOfId(written.object);
    if (posed.image != ImageId::None && std::exchange(written.image, posed.image) != posed.image) {
        put("show", {id, numberOfId(posed.image)});
        written.isVisible = true;
    }
    if (const Matrix& m = posed.pose; std::exchange(written.pose, m) != m) {
        m.isTranslation() ? put("move", {id, m.tx, m.ty}) : put("move", {id, m.tx, m.ty, m.a, m.b, m.c, m.d});
    }
    if (std::exchange(written.drawnBy, posed.drawnBy) != posed.drawnBy) {
        put("drawn", {id, numberOfId(posed.drawnBy)});
    }
    if (written.body != posed.body) {
        written.body = posed.body;
        put("has", {id, posed.body ? numberOfId(posed.body->id) : 0});
    }
}

void RecordingWriter::setParts(Written& written, const std::vector<ObjectId>& parts)
{
    if (written.parts != parts) {
        written.parts = parts;
        m_block += "parts";
        putNumbers({numberOfId(written.object)});
        std::ranges::for_each(parts, [this](ObjectId part) { putNumbers({numberOfId(part)}); });
        m_block += '\n';
    }
}

void RecordingWriter::poseSide(const CallSide& side)
{
    std::vector<ObjectId> parts;
    for (const PosedImage& part : side.parts) {
        pose(m_objects.at(part.object), part);
        parts.push_back(part.object);
    }
    Written& written = m_objects.at(side.object);
    pose(written, side);
    setParts(written, parts);
}

void RecordingWriter::show(Written& written, const ShownObject& object)
{
    const double id = numberOfId(object.object);
    pose(written, object);
    setParts(written, object.parts);
    if (std::exchange(written.depth, object.depth) != object.depth) {
        put("depth", {id, object.depth});
    }
    if (written.image != ImageId::None && std::exchange(written.isVisible, object.isVisible) != object.isVisible) {
        object.isVisible ? put("show", {id, numberOfId(written.image)}) : put("hide", {id});
    }
}

void RecordingWriter::putSide(const CallSide& side)
{
    using Kind = TestedShape::Kind;
    const bool hasArt = side.object != ObjectId::None;
    const TestedShape& shape = side.shape;
    const Rect box = shape.box.moved(hasArt ? -side.pose.origin() : Point{});
    const bool isOwn =
        hasArt &&
        shape.box == side.pose.mapBox(Rect::spanning({}, m_imageSizes.at(static_cast<std::size_t>(side.image))));
    const auto putShape = [&](std::string_view word, std::initializer_list<double> numbers) {
        m_block += word;
        putNumbers(numbers);
    };
    putNumbers({numberOfId(side.object)});
    switch (shape.kind) {
    case Kind::Box:
        return isOwn ? putShape(" rect", {}) : putShape(" box", {box.left, box.top, box.width(), box.height()});
    case Kind::Mask:
        return isOwn && shape.mask == side.image ? putShape(" pixels", {})
                                                 : putShape(" mask", {numberOfId(shape.mask), box.left, box.top});
    case Kind::Circle:
        return putShape(" circle", {tidy(box.centre().x), tidy(box.centre().y), tidy(box.width() / 2)});
    case Kind::Point:
        return putShape(" point", {box.left, box.top});
    case Kind::Body:
        return putShape(" body", {});
    case Kind::Unknown:
        return putShape(" unknown", {});
    }
}

void RecordingWriter::beginKeyframe()
{
    flush();
    m_blockIsKeyframe = true;
    m_view.reset();
    for (const auto& entry : std::exchange(m_objects, {})) {
        show(spawn(entry.second), entry.second);
    }
    m_bytesSinceKeyframe = 0;
    m_keyframeBytes = m_block.size();
}

void RecordingWriter::addFrame(const GameFrame& frame)
{
    constexpr qint64 millisecondsBetweenBlocks = 250;
    if (m_bytesSinceKeyframe + m_block.size() > std::max(bytesBetweenKeyframes, 4 * m_keyframeBytes)) {
        beginKeyframe();
    }
    ++m_frames;
    for (const ShownObject& object : frame.objects) {
        spawn(object).lastFrame = m_frames;
    }
    for (const Call& call : frame.calls) {
        for (const CallSide* side : {&call.a, &call.b}) {
            if (side->object != ObjectId::None) {
                poseSide(*side);
            }
        }
        m_block += "test";
        putNumbers({numberOfId(call.site)});
        m_block += call.hit ? " hit" : " miss";
        putSide(call.a);
        putSide(call.b);
        m_block += '\n';
    }
    for (const ShownObject& object : frame.objects) {
        show(m_objects.at(object.object), object);
    }
    std::erase_if(m_objects, [&](const auto& entry) {
        if (entry.second.lastFrame != m_frames) {
            put("gone", {numberOfId(entry.first)});
        }
        return entry.second.lastFrame != m_frames;
    });
    if (frame.view && std::exchange(m_view, frame.view) != frame.view) {
        put("view", {frame.view->left, frame.view->top, frame.view->width(), frame.view->height()});
    }
    put("frame", {});
    ++m_framesInBlock;
    if (m_sinceFlush.hasExpired(millisecondsBetweenBlocks)) {
        flush();
    }
}

void RecordingWriter::flush()
{
    m_sinceFlush.restart();
    if (m_framesInBlock == 0) {
        return;
    }
    const std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> packer(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(packer.get(), ZSTD_c_checksumFlag, 1);
    std::string packed(ZSTD_compressBound(m_block.size()), '\0');
    const std::size_t size = ZSTD_compress2(packer.get(), packed.data(), packed.size(), m_block.data(), m_block.size());
    if (ZSTD_isError(size) != 0 || std::ssize(m_block) > limits::recordingPieceBytes) {
        m_status = Error{
            m_file.fileName().toStdString(), {}, "frame " + std::to_string(m_frames - 1) + " is too large to record"};
        return;
    }
    packed.resize(size);
    append(std::string(m_blockIsKeyframe ? "keyframe\n" : "") + "zstd " + std::to_string(size) + " " +
           std::to_string(m_framesInBlock) + "\n" + packed);
    m_bytesSinceKeyframe += m_block.size();
    m_block.clear();
    m_framesInBlock = 0;
    m_blockIsKeyframe = false;
}

void RecordingWriter::finish()
{
    flush();
    append("end\n");
}

} // namespace hitscope

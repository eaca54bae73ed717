#include "core/io/recording/recording_file.h"

#include "core/analysis/method_table.h"
#include "core/io/image/image_codec.h"
#include "core/io/recording/frame_parser.h"

#include <QFileInfo>
#include <mutex>
#include <zstd.h>

namespace hitscope {
namespace {

/// The open file and the images decoded from it, which all the states of a growing recording share. It stays readable
/// if another recording takes its name.
struct SharedRecordingFile {
    static constexpr std::int64_t mostImageBytes = std::int64_t{256} << 20;

    QFile file;
    std::mutex mutex;
    std::unordered_map<ImageId, Bitmap> images;
    std::int64_t imageBytes = 0;
};

QByteArray unpackedBlock(const QByteArray& packed)
{
    const auto size = ZSTD_getFrameContentSize(packed.constData(), static_cast<std::size_t>(packed.size()));
    if (size > limits::recordingPieceBytes) {
        throw ReadFailure{{.cause = "the block is damaged, does not state its size, or is past the limit of 64 MiB"}};
    }
    QByteArray text(static_cast<qsizetype>(size), Qt::Uninitialized);
    const std::size_t outcome =
        ZSTD_decompress(text.data(), size, packed.constData(), static_cast<std::size_t>(packed.size()));
    if (ZSTD_isError(outcome) != 0) {
        throw ReadFailure{{.cause = std::string("the block is damaged: ") + ZSTD_getErrorName(outcome)}};
    }
    return text;
}

class RecordingFile final : public Recording {
public:
    RecordingFile(const QString& path, const RecordingFile* earlier)
        : m_path(path), m_shared(earlier != nullptr ? earlier->m_shared : std::make_shared<SharedRecordingFile>()),
          m_index(earlier != nullptr ? earlier->m_index : RecordingIndex())
    {
        const std::lock_guard lock(m_shared->mutex);
        QFile& file = m_shared->file;
        if (earlier == nullptr) {
            file.setFileName(path);
            if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly)) {
                throw ReadFailure{
                    {.cause = QFileInfo::exists(path) ? "it is not a file that can be read" : "there is no such file"}};
            }
        }
        m_index.extend(file);
        m_index.about.warnings.clear();
        if (m_index.end.offset < file.size()) {
            m_index.about.warnings.push_back(path.toStdString() +
                                             ": the file is cut off, and is read up to its last whole frame");
        }
    }

    [[nodiscard]] const QString& path() const { return m_path; }
    [[nodiscard]] const About& about() const override { return m_index.about; }
    [[nodiscard]] std::size_t frameCount() const override { return m_index.end.frames; }

    [[nodiscard]] Site site(SiteId id) const override
    {
        const auto found = m_index.sites.find(id);
        return found != m_index.sites.end() ? found->second : Site{};
    }

    [[nodiscard]] AnimationFrame animationOf(ImageId id) const override { return m_index.images.at(id).shows; }

    Status readFrames(std::size_t first, const std::function<bool(const GameFrame&)>& visit) const override
    {
        // Starting a frame earlier lets the first one know how its objects were moving.
        const auto later = std::ranges::lower_bound(m_index.keyframes, first, {}, &RecordingIndex::Position::frames);
        RecordingIndex::Position at = later == m_index.keyframes.begin() ? *later : *std::prev(later);
        FrameParser parser(m_index, at.frames);
        const auto onFrame = [&] { return parser.frame().index < first || visit(parser.frame()); };
        const auto read = [&] {
            while (at.frames < frameCount() && readPiece(at, parser, onFrame)) {
            }
            return Done{};
        };
        return catchFailure(read, m_path.toStdString());
    }

    [[nodiscard]] Result<std::optional<Bitmap>> image(ImageId id) const override
    {
        std::unique_lock lock(m_shared->mutex);
        if (const auto known = m_shared->images.find(id); known != m_shared->images.end()) {
            return std::optional(known->second);
        }
        lock.unlock();
        const RecordingIndex::ImageEntry& entry = m_index.images.at(id);
        auto decoded = catchFailure([&] { return decodeImageAt(entry); });
        if (!decoded) {
            return atRecordingLine(decoded.error(), entry.position.line + 1).inFile(m_path.toStdString());
        }
        lock.lock();
        // A texel takes four bytes of colour and one of alpha.
        m_shared->imageBytes += 5 * decoded->texture->image().area().area() + 512;
        if (m_shared->imageBytes > SharedRecordingFile::mostImageBytes) {
            m_shared->images.clear();
            m_shared->imageBytes = 0;
        }
        return std::optional(m_shared->images.try_emplace(id, *decoded).first->second);
    }

private:
    [[nodiscard]] QByteArray lineAt(std::int64_t offset) const
    {
        const std::lock_guard lock(m_shared->mutex);
        m_shared->file.seek(offset);
        const QByteArray line = readRecordingLine(m_shared->file);
        return !line.isEmpty() ? line : throw ReadFailure{{.cause = "the file has become shorter since it was opened"}};
    }

    [[nodiscard]] Bitmap decodeImageAt(const RecordingIndex::ImageEntry& entry) const
    {
        const QByteArray line = lineAt(entry.position.offset).trimmed();
        const qsizetype start = std::max(line.lastIndexOf(' '), line.lastIndexOf('\t')) + 1;
        return Bitmap::of(orThrow(decodeImage(QByteArray::fromBase64(line.mid(start)))));
    }

    /// Reads one line or block, and moves `at` past it. False once `onFrame` is.
    template <class OnFrame>
    bool readPiece(RecordingIndex::Position& at, FrameParser& parser, const OnFrame& onFrame) const
    {
        std::int64_t lineInBlock = 0;
        bool goesOn = true;
        const auto take = [&](std::string_view keyword, LineWords& words) {
            if (parser.read(keyword, words)) {
                ++at.frames;
                goesOn = onFrame();
            }
        };
        ++at.line;
        try {
            const QByteArray line = lineAt(at.offset);
            at.offset += line.size();
            LineWords words(withoutLineEnd(line));
            const std::string_view keyword = words.word();
            if (keyword == "keyframe") {
                parser.clear();
            } else if (keyword == "zstd") {
                const QByteArray block = blockAt(at, words.id("the block's length in bytes"));
                const std::size_t last = at.frames + words.id("the number of frames in the block");
                for (std::string_view rest(block.constData(), static_cast<std::size_t>(block.size()));
                     !rest.empty() && goesOn && at.frames < last;) {
                    const std::size_t end = std::min(rest.find('\n'), rest.size());
                    LineWords inner(rest.substr(0, end));
                    rest.remove_prefix(std::min(end + 1, rest.size()));
                    ++lineInBlock;
                    take(inner.word(), inner);
                    if (at.frames == last && !rest.empty()) {
                        throw ReadFailure{{.cause = "the block goes on after the last frame that it announces"}};
                    }
                }
                if (goesOn && at.frames < last) {
                    throw ReadFailure{{.cause = "the block has fewer frames than it announces"}};
                }
            } else if (FrameParser::takes(keyword)) {
                take(keyword, words);
            }
        } catch (const ReadFailure& failure) {
            throw ReadFailure{atRecordingLine(failure.error, at.line, lineInBlock)};
        }
        return goesOn;
    }

    QByteArray blockAt(RecordingIndex::Position& at, std::int64_t bytes) const
    {
        std::unique_lock lock(m_shared->mutex);
        m_shared->file.seek(at.offset);
        const QByteArray packed = m_shared->file.read(bytes);
        lock.unlock();
        at.offset += bytes;
        return unpackedBlock(packed);
    }

    QString m_path;
    std::shared_ptr<SharedRecordingFile> m_shared;
    RecordingIndex m_index;
};

} // namespace

bool isRecordingFile(const QString& path)
{
    QFile file(path);
    return path.endsWith(".hitrec", Qt::CaseInsensitive) ||
           (QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) &&
            file.read(24).contains(recordingSignature.data()));
}

SceneFile sceneFileOf(const Recording& recording, FrameScene frame, const Call* call)
{
    const Engine* engine = findEngine(recording.about().engine);
    const std::string method = call != nullptr ? recording.site(call->site).method : "";
    return {std::move(frame.scene),
            {frame.pair, findMethod(method) ? method : "", withDefaultsOf(engine, {}),
             engine != nullptr ? engine->id : ""}};
}

Result<std::shared_ptr<const Recording>> openRecording(const QString& path, const Recording* earlier)
{
    const auto* known = dynamic_cast<const RecordingFile*>(earlier);
    const auto open = [&]() -> std::shared_ptr<const Recording> {
        return std::make_shared<const RecordingFile>(path, known != nullptr && known->path() == path ? known : nullptr);
    };
    return catchFailure(open, path.toStdString());
}

} // namespace hitscope

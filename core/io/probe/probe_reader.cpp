#include "core/io/probe/probe_reader.h"

#include "core/io/image/image_codec.h"
#include "core/io/text/read_failure.h"

#include <QtEndian>

namespace hitscope {

void ProbeReader::flush()
{
    if (m_writer) {
        m_writer->flush();
    }
}

void ProbeReader::finish()
{
    if (m_writer && m_failure) {
        m_writer->addBlindSpot("The recording stopped early: " + m_failure->cause + ".");
    }
    if (m_writer) {
        m_writer->finish();
    }
}

std::optional<Error> ProbeReader::failure() const
{
    return m_writer && !m_writer->status() ? m_writer->status().error() : m_failure;
}

RecordingWriter& ProbeReader::writer()
{
    return m_writer ? *m_writer : m_writer.emplace(m_output);
}

void ProbeReader::unlessStopped(const std::function<void()>& read)
{
    try {
        if (!failure()) {
            read();
        }
    } catch (const ReadFailure& failed) {
        m_failure = failed.error;
    }
}

void ByteProbeReader::take(const QByteArray& bytes)
{
    constexpr qsizetype headerSize = 5;
    unlessStopped([&] {
        m_unread += bytes;
        QByteArrayView rest = m_unread;
        while (rest.size() >= headerSize && rest.size() - headerSize >= qFromUnaligned<quint32>(rest.data() + 1)) {
            const qsizetype size = qFromUnaligned<quint32>(rest.data() + 1);
            readMessage(rest.front(), rest.sliced(headerSize, size));
            rest = rest.sliced(headerSize + size);
        }
        m_unread.remove(0, m_unread.size() - rest.size());
    });
}

void failOnGarbledProbe()
{
    throw ReadFailure{{.cause = "the probe sent something that cannot be read"}};
}

Image imageOfRgba(QByteArrayView rgba, qint64 width, qint64 height)
{
    orThrow(checkImageSize(width, height));
    if (rgba.size() != 4 * width * height) {
        failOnGarbledProbe();
    }
    // QImage needs its pixels aligned.
    const QByteArray copy = rgba.toByteArray();
    return fromQImage(QImage(reinterpret_cast<const uchar*>(copy.constData()), static_cast<int>(width),
                             static_cast<int>(height), QImage::Format_RGBA8888));
}

Image withoutHiddenColor(const Image& image)
{
    return imageOver(image.area(), [&](int x, int y) { return alphaOf(image.at(x, y)) > 0 ? image.at(x, y) : 0; });
}

} // namespace hitscope

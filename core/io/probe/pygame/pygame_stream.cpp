#include "core/io/probe/pygame/pygame_stream.h"

#include "core/io/text/json_fields.h"
#include "core/io/text/read_failure.h"
#include "core/scene/scene.h"

#include <QtEndian>
#include <cstring>

namespace hitscope {
namespace {

/// The numbers of a frame's events, in order.
class EventNumbers {
public:
    EventNumbers(QByteArrayView bytes, const std::vector<ProbeImage>& images) : m_rest(bytes), m_images(images) {}

    [[nodiscard]] bool atEnd() const { return m_rest.isEmpty(); }

    /// A position that is not finite, or is absurdly far off, is held to the limit.
    double number()
    {
        if (m_rest.size() < qsizetype{sizeof(double)}) {
            failOnGarbledProbe();
        }
        const auto value = qFromUnaligned<double>(m_rest.data());
        m_rest = m_rest.sliced(sizeof(double));
        return std::isnan(value) ? 0 : std::clamp(value, -limits::stageCoordinate, limits::stageCoordinate);
    }
    template <class Whole = int> Whole whole() { return static_cast<Whole>(static_cast<std::int64_t>(number())); }
    Point point()
    {
        const double x = number();
        return {x, number()};
    }
    Rect rect()
    {
        const Point corner = point();
        return Rect::spanning(corner, corner + point());
    }
    template <class List> const typename List::value_type& entryOf(const List& list)
    {
        const auto index = whole<std::size_t>();
        if (index >= list.size()) {
            failOnGarbledProbe();
        }
        return list[index];
    }

    ProbeFrame::Side side(bool isPlainBox)
    {
        ProbeFrame::Side side{whole<OwnerId>(), whole<Slot>(), rect()};
        side.shape = {TestedShape::Kind::Box, side.rect};
        if (!isPlainBox) {
            side.image = entryOf(m_images);
            side.shape.kind = entryOf(shapeKinds);
            const ProbeImage& mask = entryOf(m_images);
            side.shape.mask = mask.id;
            side.maskFamily = mask.family;
            side.shape.box = rect();
        }
        return side;
    }

private:
    using Kind = TestedShape::Kind;
    static constexpr std::array shapeKinds{Kind::Unknown, Kind::Box, Kind::Circle, Kind::Mask, Kind::Point};

    QByteArrayView m_rest;
    const std::vector<ProbeImage>& m_images;
};

enum class ProbeEvent { Draw, Sample, BoxMiss, Test, PlaceLayer, Screen };

/// A mask of no size, or one that was too large to send, is no shape that can be judged.
bool hasItsMasks(const ProbeFrame::Test& test)
{
    return test.a.shape.kind != TestedShape::Kind::Mask ||
           (test.a.shape.mask != ImageId::None && test.b.shape.mask != ImageId::None);
}

} // namespace

void PygameStream::readMessage(char kind, QByteArrayView content)
{
    if (kind == 'J') {
        readFacts(content);
    } else if (kind == 'I') {
        readImage(content);
    } else if (kind != 'F') {
        failOnGarbledProbe();
    } else if (wantsFrames()) {
        readFrame(content);
    }
}

void PygameStream::readFacts(QByteArrayView content)
{
    constexpr int most = std::numeric_limits<int>::max();
    const Json json = orThrow(parseJson(content.toByteArray()));
    JsonFields facts(json);
    if (facts.has("engine")) {
        writer().setEngine(facts.text("engine"), facts.text("version"));
        setProcess(facts.integer("process", 0, 0, most));
    } else if (facts.has("word")) {
        m_words.push_back(facts.text("word"));
    } else if (facts.has("blind")) {
        writer().addBlindSpot(facts.text("blind"));
    } else if (facts.has("fault")) {
        throw ReadFailure{{.cause = facts.text("fault")}};
    } else {
        const auto id = static_cast<SiteId>(facts.integer("site", 0, 1, most));
        Site& site = m_sites[id];
        if (facts.has("call")) {
            site = {facts.text("file"),   facts.integer("line", 0, 0, most), facts.text("call"), facts.text("source"),
                    facts.text("method"), facts.boolean("offset", false)};
        }
        site.isGuard = facts.boolean("guard", site.isGuard);
        site.remedies.clear();
        if (facts.has("cause")) {
            site.remedies[facts.text("cause")] = facts.text("code");
        }
        writer().describeSite(id, site);
    }
}

void PygameStream::readImage(QByteArrayView content)
{
    std::array<quint32, 4> header{};
    if (content.size() < qsizetype{sizeof(header)}) {
        failOnGarbledProbe();
    }
    std::memcpy(header.data(), content.data(), sizeof(header));
    const auto [number, family, width, height] = header;
    if (number != m_images.size()) {
        failOnGarbledProbe();
    }
    const Image image = withoutHiddenColor(imageOfRgba(content.sliced(sizeof(header)), width, height));
    const bool isOpaque =
        std::ranges::all_of(image.values(), [](Color color) { return alphaOf(color) >= Scene::defaultSolidAlpha; });
    m_images.push_back({writer().addImage(image), image.area().toRect().bottomRight(), family, isOpaque});
}

void PygameStream::readFrame(QByteArrayView content)
{
    ProbeFrame frame;
    for (EventNumbers numbers(content, m_images); !numbers.atEnd();) {
        const auto event = numbers.whole<ProbeEvent>();
        if (event == ProbeEvent::Draw) {
            ProbeFrame::Drawing drawing{.layer = numbers.whole()};
            drawing.site = numbers.whole<SiteId>();
            drawing.image = numbers.entryOf(m_images);
            drawing.pose = Matrix::translation(numbers.point());
            drawing.owner = numbers.whole<OwnerId>();
            drawing.name = numbers.entryOf(m_words);
            frame.drawings.push_back(drawing);
        } else if (event == ProbeEvent::Sample) {
            frame.samples.push_back(
                {numbers.whole<OwnerId>(), numbers.whole<Slot>(), numbers.rect(), numbers.whole() != 0});
        } else if (event == ProbeEvent::BoxMiss || event == ProbeEvent::Test) {
            const bool isPlain = event == ProbeEvent::BoxMiss;
            const auto site = numbers.whole<SiteId>();
            const ProbeFrame::Test test{site, !isPlain && numbers.whole() != 0, m_sites[site].takesOffset,
                                        numbers.side(isPlain), numbers.side(isPlain)};
            if (hasItsMasks(test)) {
                frame.tests.push_back(test);
            }
        } else if (event == ProbeEvent::PlaceLayer) {
            ProbeFrame::Drawing drawing{.layer = numbers.whole()};
            drawing.shownLayer = numbers.whole();
            const Point corner = numbers.point();
            const Point scale = numbers.point();
            drawing.pose = Matrix::translation(corner) * Matrix::scaling(scale.x, scale.y);
            frame.drawings.push_back(drawing);
        } else if (event == ProbeEvent::Screen) {
            frame.screen = numbers.point();
        } else {
            failOnGarbledProbe();
        }
    }
    writer().addFrame(m_matcher.match(frame));
}

} // namespace hitscope

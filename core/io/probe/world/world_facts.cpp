#include "core/io/probe/world/world_facts.h"

#include "core/io/image/image_codec.h"
#include "core/io/probe/probe_reader.h"
#include "core/io/recording/body_json.h"
#include "core/io/recording/recording_index.h"
#include "core/support/text.h"

#include <QPainter>
#include <QPainterPath>
#include <QRegularExpression>

namespace hitscope::probe {
namespace {

/// A larger picture is a backdrop, which nothing collides with.
constexpr std::int64_t mostPixelsInALook = std::int64_t{4096} * 4096;

std::string withSubject(const std::string& code, const std::string& subject)
{
    return QString::fromStdString(code).replace("{subject}", QString::fromStdString(subject)).toStdString();
}

/// Past its edges a texture repeats, or else is clear.
Image croppedTexture(const Image& texture, const PixelRect& crop, bool repeats)
{
    const auto wrapped = [](int at, int size) { return (at % size + size) % size; };
    return imageOver(crop, [&](int x, int y) {
        return repeats || texture.area().contains(x, y)
                   ? texture.at(wrapped(x, texture.width()), wrapped(y, texture.height()))
                   : 0;
    });
}

Image filledPath(const Path& path, const Matrix& toPixels, const PixelRect& area, Color fill)
{
    QPainterPath outline;
    for (const Polyline& line : flatten(path, 0.1)) {
        QPolygonF corners;
        for (const Point point : line.points) {
            corners.append({toPixels.map(point).x, toPixels.map(point).y});
        }
        outline.addPolygon(corners);
    }
    QImage canvas(area.width(), area.height(), QImage::Format_ARGB32_Premultiplied);
    canvas.fill(Qt::transparent);
    QPainter(&canvas).fillPath(outline.translated(-area.left, -area.top), QColor::fromRgba(fill));
    return fromQImage(canvas);
}

} // namespace

bool WorldFacts::read(JsonFields& fact)
{
    constexpr std::size_t mostLooks = 200'000;
    if (fact.has("blind")) {
        addBlindSpot(fact.text("blind"));
    } else if (fact.has("look")) {
        m_looks[numberAt(fact, "look")] =
            m_looks.size() < mostLooks ? readLook(fact)
                                       : throw ReadFailure{{.cause = "the game has shown more than " +
                                                                     formatCount(mostLooks, "different picture")}};
    } else if (fact.has("thing")) {
        Thing& thing = m_world.add(numberAt(fact, "thing"));
        thing.name = plainText(fact.text("name"), 60);
        thing.depth = fact.number("depth", 0);
    } else if (fact.has("bodyOf")) {
        Thing& thing = m_world.add(numberAt(fact, "bodyOf"));
        thing.origin = site(numberAt(fact, "origin"));
        thing.body = readBody(fact, thing.name, {});
    } else if (fact.has("tilesOf")) {
        readTiles(fact, m_world.add(numberAt(fact, "tilesOf")));
    } else if (fact.has("gone")) {
        for (const Json& id : fact.list("gone")) {
            m_world.remove(id.is_number_integer() ? id.get<ThingId>() : 0);
        }
    } else {
        return false;
    }
    return true;
}

void WorldFacts::countPixels(const Image& image)
{
    constexpr std::int64_t mostPixels = 500'000'000;
    if ((m_pixels += image.area().area() + 256) > mostPixels) {
        throw ReadFailure{{.cause = "the game's pictures have more than " + formatCount(mostPixels, "pixel")}};
    }
}

void WorldFacts::addTexture(int number, Image image)
{
    countPixels(image);
    m_textures[number] = std::move(image);
}

void WorldFacts::addBlindSpot(const std::string& sentence)
{
    constexpr std::size_t mostBlindSpots = 50;
    if (const std::string plain = plainText(sentence, 400);
        m_blindSpots.size() < mostBlindSpots && m_blindSpots.insert(plain).second) {
        m_writer.addBlindSpot(plain);
    }
}

SiteId WorldFacts::addSite(int number, Site site, const std::string& subject, const std::string& detail)
{
    if (std::max(m_sites.size(), m_siteIds.size()) >= limits::recordedSites) {
        throw ReadFailure{{.cause = "the game has more than " + formatCount(limits::recordedSites, "place") +
                                    " that test or make bodies"}};
    }
    for (const auto& [cause, code] : std::exchange(site.remedies, {})) {
        site.remedies.emplace(cause, withSubject(code, subject));
    }
    const auto [entry, isNew] =
        m_siteIds.try_emplace({site.file, site.line, site.call, site.source + detail, site.remedies},
                              static_cast<SiteId>(m_siteIds.size() + 1));
    if (isNew) {
        m_writer.describeSite(entry->second, site);
    }
    m_sites[number] = {entry->second, subject};
    return entry->second;
}

void WorldFacts::forgetNumbers()
{
    m_world.clear();
    m_textures.clear();
    m_looks.clear();
    m_sites.clear();
    m_pixels = 0;
}

SiteId WorldFacts::site(int number) const
{
    if (number != 0 && !m_sites.contains(number)) {
        failOnGarbledProbe();
    }
    return number != 0 ? m_sites.at(number).id : SiteId::None;
}

Look WorldFacts::look(int number) const
{
    if (number > 0 && !m_looks.contains(number)) {
        failOnGarbledProbe();
    }
    return number > 0 ? m_looks.at(number) : Look{.isUnseen = number < 0};
}

Look WorldFacts::readLook(JsonFields& fact)
{
    const std::vector<double> m = fact.numbers("place", "[a, b, c, d, x, y]");
    Matrix place = m.empty() ? Matrix{} : Matrix{m[0], m[1], m[2], m[3], m[4], m[5]};
    Image image;
    if (fact.has("d")) {
        const Geometry shape = fact.valueOrFail(Geometry::fromPathData(fact.text("d")), "d");
        const Rect box = shape.bounds().value_or(Rect{});
        // A shape that is small in its own space may be drawn enlarged.
        const double density = std::clamp(std::floor(64 / std::max({box.width(), box.height(), 1.0})), 1.0, 8.0);
        const PixelRect area = PixelRect::covering(Matrix::scaling(density, density).mapBox(box));
        if (area.isEmpty() || area.area() > mostPixelsInALook || !checkImageSize(area.width(), area.height())) {
            return {.isUnseen = !area.isEmpty()};
        }
        image = filledPath(shape.path(), Matrix::scaling(density, density), area, fact.color("fill", 0).value_or(0));
        place = place * Matrix::scaling(1 / density, 1 / density) * Matrix::translation(area.toRect().topLeft());
    } else {
        const auto texture = m_textures.find(numberAt(fact, "texture"));
        const std::vector<double> crop = fact.numbers("crop", "[x, y, width, height]");
        if (texture == m_textures.end() || crop.empty()) {
            failOnGarbledProbe();
        }
        const PixelRect area = PixelRect::covering(
            Rect::fromSize(std::round(crop[0]), std::round(crop[1]), std::round(crop[2]), std::round(crop[3])));
        if (area.isEmpty() || area.area() > mostPixelsInALook || !checkImageSize(area.width(), area.height())) {
            return {.isUnseen = !area.isEmpty()};
        }
        image = withoutHiddenColor(croppedTexture(texture->second, area, fact.boolean("repeats", false)));
    }
    countPixels(image);
    const AnimationFrame shows{plainText(fact.text("animation"), 60), fact.integer("frame", 0, 0, 1'000'000)};
    return {m_writer.addImage(image, shows), image.area().toRect().bottomRight(), place};
}

std::shared_ptr<const RecordedBody> WorldFacts::readBody(JsonFields& fact, const std::string& owner,
                                                         const Matrix& toBody)
{
    auto body = catchFailure([&] { return readRecordedBody(fact); });
    if (!body) {
        addBlindSpot("The body of " + owner + " is left out: " + body.error().cause + ".");
        return nullptr;
    }
    const auto mapped = [&](std::vector<Node> colliders) {
        for (Node& collider : colliders) {
            collider.name = plainText(collider.name, 60);
            collider.placement = collider.placement.matching(toBody * collider.placement.toMatrix());
        }
        return colliders;
    };
    RecordedBody placed = RecordedBody::of(mapped(body->colliders), body->traits);
    if (const auto& suspicion = body->suspicion) {
        const auto origin = m_sites.find(numberAt(fact, "origin"));
        placed.suspicion = {
            suspicion->cause, plainText(suspicion->reason, 400), plainText(suspicion->remedy, 400),
            withSubject(plainText(suspicion->code, 400), origin != m_sites.end() ? origin->second.subject : ""),
            mapped(suspicion->colliders)};
    }
    return placed.colliders.empty() ? nullptr : m_writer.addBody(std::move(placed));
}

void WorldFacts::readTiles(JsonFields& fact, Thing& layer)
{
    constexpr std::size_t mostTiles = 20'000'000;
    std::vector<std::shared_ptr<const TileKind>> kinds;
    fact.forEachItem("kinds", [&](JsonFields& fields) {
        TileKind kind{plainText(fields.text("name"), 60),
                      look(fields.integer("look", 0, -1, std::numeric_limits<int>::max()))};
        kind.origin = site(fields.integer("origin", 0, 0, std::numeric_limits<int>::max()));
        kind.body = readBody(fields, kind.name, kind.look.place.inverse().value_or(Matrix{}));
        std::optional<Rect> reach = kind.body ? std::optional(kind.body->box) : std::nullopt;
        unite(reach,
              kind.look.image != ImageId::None ? std::optional(Rect::spanning({}, kind.look.size)) : std::nullopt);
        kind.reach = kind.look.place.mapBox(reach.value_or(Rect{}));
        kinds.push_back(reach ? std::make_shared<const TileKind>(std::move(kind)) : nullptr);
    });
    const Json::array_t& cells = fact.list("cells");
    if (cells.size() % 3 != 0 || !std::ranges::all_of(cells, &Json::is_number)) {
        failOnGarbledProbe();
    }
    std::vector<Tile> tiles;
    for (std::size_t i = 0; i < cells.size(); i += 3) {
        const double kind = cells[i].get<double>();
        if (kind < 0 || kind >= static_cast<double>(kinds.size())) {
            failOnGarbledProbe();
        }
        if (const auto& found = kinds[static_cast<std::size_t>(kind)]) {
            tiles.push_back({m_world.newObjectId(),
                             found,
                             {heldToStage(cells[i + 1].get<double>()), heldToStage(cells[i + 2].get<double>())}});
        }
    }
    if (!tiles.empty() && static_cast<std::size_t>(tiles.back().object) > mostTiles) {
        throw ReadFailure{{.cause = "the game has had more than " + formatCount(mostTiles, "tile")}};
    }
    layer.tiles.setChunk(fact.integer("chunk", 0, 0, 1'000'000), tiles);
}

int numberAt(JsonFields& fact, std::string_view key)
{
    fact.require(key);
    return fact.integer(key, 0, 0, std::numeric_limits<int>::max());
}

std::string plainText(const std::string& text, qsizetype mostLetters)
{
    static const QRegularExpression controls(R"([\p{Cc}\p{Cf}])");
    return QString::fromStdString(text).left(mostLetters).replace(controls, " ").trimmed().toStdString();
}

std::map<std::string, std::string, std::less<>> remediesIn(JsonFields& fact)
{
    constexpr qsizetype mostLines = 8;
    std::map<std::string, std::string, std::less<>> remedies;
    JsonFields given = fact.object("remedies");
    for (const char* key : {"box", "circle", "capsule", "not-flipped", "picture", "pivot", "tunnelling"}) {
        std::vector<std::string> lines;
        for (const QString& line :
             QString::fromStdString(given.text(key)).split('\n', Qt::SkipEmptyParts).mid(0, mostLines)) {
            lines.push_back((line.startsWith(' ') ? "    " : "") + plainText(line.toStdString()));
        }
        if (!lines.empty()) {
            remedies[key] = join(lines, "\n");
        }
    }
    return remedies;
}

double heldToStage(double number)
{
    return std::isnan(number) ? 0 : std::clamp(number, -limits::stageCoordinate, limits::stageCoordinate);
}

} // namespace hitscope::probe

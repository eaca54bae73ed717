#include "core/io/probe/phaser/source_map.h"

#include "core/io/text/json_fields.h"

namespace hitscope::probe {

class SourceMapParser {
public:
    SourceMapParser(SourceMap& map, const QUrl& address) : m_map(map), m_address(address) {}

    /// The code that it describes starts at `start` in the bundle.
    void read(JsonFields& fields, std::pair<int, int> start)
    {
        const int firstSource = static_cast<int>(m_map.m_sources.size());
        const QString root = QString::fromStdString(fields.text("sourceRoot"));
        const Json::array_t& texts = fields.list("sourcesContent");
        const auto textOf = [](const Json& text) {
            return text.is_string() ? QString::fromStdString(text.get<std::string>()) : QString();
        };
        std::size_t index = 0;
        for (const Json& name : fields.list("sources")) {
            const QString path = (root.isEmpty() || root.endsWith('/') ? root : root + "/") + textOf(name);
            m_map.m_sources.push_back(
                {m_address.resolved(QUrl(path)), index < texts.size() ? textOf(texts[index]) : QString()});
            ++index;
        }
        const std::string mappings = fields.text("mappings");
        // The column, the source, its line and its column. Each is given as a step from the one before.
        std::array<std::int64_t, 4> sums{start.second, firstSource, 0, 0};
        int line = start.first;
        for (std::string_view rest = mappings; !rest.empty();) {
            if (rest.front() == ';' || rest.front() == ',') {
                line += rest.front() == ';' ? 1 : 0;
                sums[0] = rest.front() == ';' ? 0 : sums[0];
                rest.remove_prefix(1);
                continue;
            }
            std::size_t count = 0;
            for (; !rest.empty() && rest.front() != ',' && rest.front() != ';'; ++count) {
                const std::int64_t step = takeNumber(rest);
                if (count < sums.size()) {
                    sums.at(count) += step;
                }
            }
            const bool hasSource =
                count >= sums.size() && sums[1] >= firstSource && sums[1] < std::ssize(m_map.m_sources) && sums[2] >= 0;
            m_map.m_mappings.push_back({{line, static_cast<int>(sums[0])},
                                        hasSource ? static_cast<int>(sums[1]) : -1,
                                        static_cast<int>(sums[2] % 1'000'000'000)});
        }
    }

private:
    /// A number is base-64 digits of five bits each, lowest first, with its sign in the lowest bit.
    static std::int64_t takeNumber(std::string_view& rest)
    {
        constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        constexpr std::size_t goesOn = 32;
        std::int64_t bits = 0;
        for (int shift = 0;; shift += 5) {
            const std::size_t digit = rest.empty() || shift > 30 ? std::string_view::npos : digits.find(rest.front());
            if (digit == std::string_view::npos) {
                throw ReadFailure{{.cause = "its mappings are damaged"}};
            }
            rest.remove_prefix(1);
            bits |= static_cast<std::int64_t>(digit % goesOn) << shift;
            if (digit < goesOn) {
                return bits % 2 == 0 ? bits / 2 : -(bits / 2);
            }
        }
    }

    SourceMap& m_map;
    const QUrl& m_address;
};

Result<SourceMap> SourceMap::parse(const QByteArray& bytes, const QUrl& address)
{
    return catchFailure([&] {
        constexpr int most = 100'000'000;
        const Json json = orThrow(parseJson(bytes));
        JsonFields fields(json);
        SourceMap map;
        SourceMapParser parser(map, address);
        fields.require(fields.has("sections") ? "sections" : "mappings");
        parser.read(fields, {});
        fields.forEachItem("sections", [&](JsonFields& section) {
            JsonFields offset = section.object("offset");
            JsonFields inner = section.object("map");
            parser.read(inner, {offset.integer("line", 0, 0, most), offset.integer("column", 0, 0, most)});
        });
        std::ranges::stable_sort(map.m_mappings, {}, &Mapping::place);
        return map;
    });
}

std::optional<SourceMap::Origin> SourceMap::originOf(int line, int column) const
{
    const auto after = std::ranges::upper_bound(m_mappings, std::pair(line, column), {}, &Mapping::place);
    if (after == m_mappings.begin() || std::prev(after)->place.first != line || std::prev(after)->source < 0) {
        return std::nullopt;
    }
    return Origin{&m_sources[static_cast<std::size_t>(std::prev(after)->source)], std::prev(after)->line};
}

} // namespace hitscope::probe

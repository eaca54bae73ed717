#include "core/io/svg/svg_style.h"

#include "core/io/svg/svg_values.h"
#include "core/support/text.h"

#include <QRgb>

namespace hitscope::svg {

Style ElementReader::styleIn(Style inherited) const
{
    constexpr std::array<std::pair<std::string_view, std::string_view Style::*>, 14> inheritable{
        {{"fill", &Style::fill},
         {"fill-opacity", &Style::fillOpacity},
         {"fill-rule", &Style::fillRule},
         {"clip-rule", &Style::clipRule},
         {"stroke", &Style::stroke},
         {"stroke-opacity", &Style::strokeOpacity},
         {"stroke-width", &Style::strokeWidth},
         {"stroke-linecap", &Style::lineCap},
         {"stroke-linejoin", &Style::lineJoin},
         {"stroke-miterlimit", &Style::miterLimit},
         {"stroke-dasharray", &Style::dashes},
         {"stroke-dashoffset", &Style::dashOffset},
         {"color", &Style::color},
         {"visibility", &Style::visibility}}};
    for (const auto& [name, member] : inheritable) {
        if (const std::string_view own = property(name); !own.empty()) {
            inherited.*member = own;
        }
    }
    inherited.opacity *= opacityOf(property("opacity"));
    for (const char* name : {"mask", "filter", "marker", "marker-start", "marker-mid", "marker-end", "vector-effect",
                             "transform-origin", "pathLength"}) {
        if (const std::string_view own = property(name); !own.empty() && own != "none") {
            warn(join({"\"", name, "\" cannot be represented, so the art is read without it"}, ""));
        }
    }
    return inherited;
}

double ElementReader::lengthOf(std::string_view text, double whole, double fallback) const
{
    const auto read = parseLength(text, whole);
    if (!read && !text.empty() && text != "auto") {
        warnUnreadable(text);
    }
    return read.value_or(fallback);
}

Matrix ElementReader::transform() const
{
    const auto read = parseTransform(property("transform"));
    if (!read) {
        warnUnreadable(property("transform"));
    }
    return read.value_or(Matrix{});
}

std::optional<Rect> ElementReader::viewBox() const
{
    const auto n = parseNumbers(m_element.text("viewBox"));
    if (n && n->size() == 4 && (*n)[2] > 0 && (*n)[3] > 0) {
        return Rect::fromSize((*n)[0], (*n)[1], (*n)[2], (*n)[3]);
    }
    if (m_element.has("viewBox")) {
        warnUnreadable(m_element.text("viewBox"));
    }
    return std::nullopt;
}

std::optional<Color> ElementReader::paint(std::string_view text, std::string_view opacity, const Style& style) const
{
    std::optional<Color> color;
    if (text.starts_with("url(")) {
        const XmlElement* server = m_document.follow(m_element, text);
        const std::string_view fallback = trimmed(text.substr(std::min(text.find(')'), text.size() - 1) + 1));
        if (server != nullptr && server->name.ends_with("Gradient")) {
            color = gradientColor(*server, style);
        } else if (server != nullptr) {
            warn("a paint from <" + server->name + "> cannot be represented, and is taken as solid");
            color = 0xFF808080;
        } else if (!fallback.empty() && fallback != "none") {
            color = colorOf(fallback, style);
        }
    } else if (text != "none") {
        color = colorOf(text, style);
    }
    if (color) {
        const auto alpha = static_cast<Color>(std::lround(alphaOf(*color) * opacityOf(opacity) * style.opacity));
        color = (*color & 0xFFFFFF) | (alpha << 24);
    }
    return color;
}

double ElementReader::opacityOf(std::string_view text) const
{
    return std::clamp(lengthOf(text, 1, 1), 0.0, 1.0);
}

Color ElementReader::colorOf(std::string_view text, const Style& style) const
{
    const bool isCurrent = QByteArrayView(text).compare("currentColor", Qt::CaseInsensitive) == 0;
    const auto color = parseColor(isCurrent ? style.color : text);
    if (!color) {
        warn("the colour \"" + std::string(text.substr(0, 80)) + "\" cannot be read, and is taken as solid black");
    }
    return color.value_or(0xFF000000);
}

std::optional<Color> ElementReader::gradientColor(const XmlElement& gradient, const Style& style) const
{
    constexpr int mostLinks = 16;
    constexpr int mostStops = 256;
    const XmlElement* holder = &gradient;
    for (int links = 0; holder != nullptr && holder->child("stop") == nullptr && links < mostLinks; ++links) {
        holder = hrefOf(*holder).empty() ? nullptr : m_document.follow(*holder, hrefOf(*holder));
    }
    std::array<int, 3> sums{};
    std::set<int> alphas;
    int count = 0;
    for (std::size_t i = 0; holder != nullptr && i < holder->children.size() && i < mostStops; ++i) {
        if (const ElementReader stop(m_document, holder->children[i]); stop.element().name == "stop") {
            const Color color =
                stop.property("stop-color").empty() ? 0xFF000000 : stop.colorOf(stop.property("stop-color"), style);
            sums = {sums[0] + qRed(color), sums[1] + qGreen(color), sums[2] + qBlue(color)};
            alphas.insert(
                static_cast<int>(std::lround(alphaOf(color) * stop.opacityOf(stop.property("stop-opacity")))));
            ++count;
        }
    }
    if (alphas.size() > 1) {
        warn("a gradient that fades cannot be represented, and is taken at its highest alpha throughout");
    }
    return count > 0 ? std::optional(qRgba(sums[0] / count, sums[1] / count, sums[2] / count, *alphas.rbegin()))
                     : std::nullopt;
}

void ElementReader::warnUnreadable(std::string_view text) const
{
    warn("the value \"" + std::string(text.substr(0, 80)) + "\" cannot be read, and is left out");
}

} // namespace hitscope::svg

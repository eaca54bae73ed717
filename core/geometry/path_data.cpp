#include "core/geometry/path_data.h"

#include "core/support/limits.h"
#include "core/support/text.h"

#include <cctype>
#include <charconv>
#include <numbers>

namespace hitscope {
namespace {

struct ArcShape {
    Point radii;
    double degrees;
    bool large;
    bool clockwise;
};

/// Finds the centre of an arc that is given by its end points, as in the implementation notes of SVG.
void appendEndpointArc(Subpath& subpath, Point from, Point to, const ArcShape& arc)
{
    if (from == to) {
        return;
    }
    Matrix axes = Matrix::rotation(arc.degrees) * Matrix::scaling(std::abs(arc.radii.x), std::abs(arc.radii.y));
    const auto toCircle = axes.inverse();
    Point half = toCircle ? toCircle->mapVector((to - from) / 2) : Point{};
    double reach = length(half);
    if (!std::isnormal(reach)) {
        subpath.segments.push_back(Segment::line(to));
        return;
    }
    if (reach > 1) {
        axes = axes * Matrix::scaling(reach, reach);
        half = half / reach;
        reach = 1;
    }
    const double side = arc.large == arc.clockwise ? -1 : 1;
    const Point centre = Point{-half.y, half.x} * (side * std::sqrt(1 - reach * reach) / reach);
    const Point start = -half - centre;
    const double smallSweep = 2 * std::asin(reach);
    const double sweep = arc.large ? 2 * std::numbers::pi - smallSweep : smallSweep;
    appendArc(subpath, Matrix::translation((from + to) / 2 + axes.mapVector(centre)) * axes,
              std::atan2(start.y, start.x), arc.clockwise ? sweep : -sweep);
    subpath.segments.back().end = to;
}

class PathDataParser {
public:
    explicit PathDataParser(std::string_view data) : m_data(data) {}

    Result<Path> parse()
    {
        for (skipSeparators(); !m_error && m_position < m_data.size(); skipSeparators()) {
            readCommandLetter();
            if (!m_error) {
                readArguments();
            }
        }
        if (m_error) {
            return *m_error;
        }
        return std::move(m_path);
    }

private:
    static char upper(char letter) { return static_cast<char>(std::toupper(static_cast<unsigned char>(letter))); }

    void fail(std::string cause)
    {
        if (!m_error) {
            m_error = Error{.place = "character " + std::to_string(m_position + 1), .cause = std::move(cause)};
        }
    }

    [[nodiscard]] char peek() const { return m_position < m_data.size() ? m_data[m_position] : '\0'; }
    [[nodiscard]] bool atNumber() const
    {
        return std::string_view("+-.0123456789").find(peek()) != std::string_view::npos;
    }
    void skipSeparators() { m_position = std::min(m_data.find_first_not_of(" \t\r\n\f,", m_position), m_data.size()); }

    void readCommandLetter()
    {
        const char letter = peek();
        if (m_path.subpaths.empty() && upper(letter) != 'M') {
            fail("path data must start with M");
        } else if (std::string_view("MLHVCSQTAZ").find(upper(letter)) != std::string_view::npos) {
            m_command = letter;
            ++m_position;
        } else if (!atNumber() || upper(m_command) == 'Z') {
            fail("expected a path command (M, L, H, V, C, S, Q, T, A or Z)");
        } else if (upper(m_command) == 'M') {
            m_command = m_command == 'M' ? 'L' : 'l';
        }
    }

    double number()
    {
        skipSeparators();
        const bool plus = peek() == '+';
        const std::string_view rest = m_data.substr(m_position + (plus ? 1 : 0));
        double value = 0;
        const auto read = std::from_chars(rest.data(), rest.data() + rest.size(), value);
        if (!atNumber() || read.ec == std::errc::invalid_argument || (plus && rest.starts_with('-'))) {
            fail(join({"the command", {m_command}, "needs another number"}, " "));
            return 0;
        }
        if (read.ec != std::errc() || !(std::abs(value) <= limits::number)) {
            fail("numbers must be finite and within ±" + formatCount(static_cast<std::int64_t>(limits::number), ""));
            return 0;
        }
        m_position = static_cast<std::size_t>(read.ptr - m_data.data());
        return value;
    }

    bool flag()
    {
        skipSeparators();
        const char digit = peek();
        if (digit != '0' && digit != '1') {
            fail("an arc's flags must be 0 or 1");
            return false;
        }
        ++m_position;
        return digit == '1';
    }

    [[nodiscard]] Point base() const { return m_command == upper(m_command) ? Point{} : m_current; }
    Point point() { return base() + Point{number(), number()}; }

    /// The subpath to add to. Drawing on after Z starts a new one at the same point.
    Subpath& openSubpath()
    {
        if (m_path.subpaths.back().closed) {
            m_path.subpaths.push_back({m_current});
        }
        return m_path.subpaths.back();
    }

    void add(const Segment& segment)
    {
        openSubpath().segments.push_back(segment);
        m_current = segment.end;
        m_lastControl = segment.control2;
    }

    [[nodiscard]] Point mirroredControl(std::string_view after) const
    {
        return after.find(m_previous) != std::string_view::npos ? m_current * 2 - m_lastControl : m_current;
    }

    void readArguments()
    {
        const char command = upper(m_command);
        if (command == 'M') {
            m_current = point();
            m_path.subpaths.push_back({m_current});
        } else if (command == 'L') {
            add(Segment::line(point()));
        } else if (command == 'H') {
            add(Segment::line({base().x + number(), m_current.y}));
        } else if (command == 'V') {
            add(Segment::line({m_current.x, base().y + number()}));
        } else if (command == 'C' || command == 'S') {
            const Point first = command == 'C' ? point() : mirroredControl("CS");
            const Point second = point();
            add(Segment::cubic(first, second, point()));
        } else if (command == 'Q' || command == 'T') {
            const Point control = command == 'Q' ? point() : mirroredControl("QT");
            add(Segment::conic(control, point()));
        } else if (command == 'A') {
            const ArcShape arc{{number(), number()}, number(), flag(), flag()};
            const Point end = point();
            appendEndpointArc(openSubpath(), m_current, end, arc);
            m_current = end;
        } else {
            m_path.subpaths.back().closed = true;
            m_current = m_path.subpaths.back().start;
        }
        m_previous = command;
    }

    std::string_view m_data;
    std::size_t m_position = 0;
    char m_command = 'M';
    char m_previous = 'M';
    Point m_current;
    Point m_lastControl;
    Path m_path;
    std::optional<Error> m_error;
};

} // namespace

Result<Path> parsePathData(std::string_view data)
{
    return PathDataParser(data).parse();
}

std::string polylineData(const std::vector<Point>& points, bool closed)
{
    std::string data;
    for (const Point point : points) {
        data += data.empty() ? "M" : " L";
        data += formatExact(point.x) + " " + formatExact(point.y);
    }
    return closed && !points.empty() ? data + " Z" : data;
}

} // namespace hitscope

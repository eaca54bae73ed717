#include "core/io/godot/value.h"

#include "core/io/godot/text_file.h"
#include "core/support/limits.h"
#include "core/support/text.h"

#include <QtEndian>

namespace hitscope::tscn {
namespace {

bool isWordLetter(char letter)
{
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           std::string_view("_.+-#").find(letter) != std::string_view::npos;
}

/// The character that a backslash and `letter` stand for.
QChar unescaped(QChar letter)
{
    const qsizetype index = QStringView(u"btnfr").indexOf(letter);
    return index < 0 ? letter : QStringView(u"\b\t\n\f\r")[index];
}

} // namespace

/// Finds where a value ends, and checks its syntax on the way.
class ValueScanner {
public:
    ValueScanner(const TextFile& file, std::size_t from) : m_file(file), m_text(file.text()), m_at(from) {}

    /// `items` receives the values that lie directly inside.
    Value scan(int depth, std::vector<Value>* items = nullptr)
    {
        const char first = peek();
        const std::size_t begin = m_at;
        if (depth > mostValueNesting) {
            m_file.failAt(begin, "the limit is " + std::to_string(mostValueNesting) + " levels of nesting in a value");
        }
        if (first == '[' || first == '{') {
            scanList(first == '[' ? ']' : '}', depth, items);
        } else if (first == '"' || first == '&' || first == '^' || first == '@') {
            m_at += first == '"' ? 0 : 1;
            scanString();
        } else {
            scanWord(depth, items);
        }
        return {m_file, begin, m_at};
    }

private:
    char peek()
    {
        m_at = skipBlanks(m_text, m_at);
        if (m_at == m_text.size()) {
            m_file.failAt(m_at, "the file ends in the middle of a value", Error::Code::CutShort);
        }
        return m_text[m_at];
    }

    [[nodiscard]] bool isAt(char letter) const { return m_at < m_text.size() && m_text[m_at] == letter; }

    void scanString()
    {
        const std::size_t begin = m_at;
        if (!isAt('"')) {
            m_file.failExpecting(m_at, "a quotation mark");
        }
        for (++m_at; m_at < m_text.size() && m_text[m_at] != '"';) {
            m_at += m_text[m_at] == '\\' ? 2 : 1;
        }
        if (m_at++ >= m_text.size()) {
            m_file.failAt(begin, "this string has no closing quotation mark", Error::Code::CutShort);
        }
    }

    /// A number, a keyword, or a constructor with its arguments.
    void scanWord(int depth, std::vector<Value>* items)
    {
        const std::size_t begin = m_at;
        while (m_at < m_text.size() && isWordLetter(m_text[m_at])) {
            ++m_at;
        }
        if (m_at == begin) {
            m_file.failExpecting(m_at, "a value");
        }
        if (isAt('[')) {
            scanList(']', depth, nullptr); // The item types of Array[int]([1, 2]).
        }
        if (const std::size_t next = m_text.find_first_not_of(" \t", m_at);
            next != std::string_view::npos && m_text[next] == '(') {
            m_at = next;
            scanList(')', depth, items);
        }
    }

    void scanList(char closing, int depth, std::vector<Value>* items)
    {
        ++m_at;
        while (peek() != closing) {
            const Value item = scan(depth + 1);
            if (items != nullptr) {
                if (std::ssize(*items) == mostValueItems) {
                    item.fail("the limit is " + formatCount(mostValueItems, "item") + " in one value");
                }
                items->push_back(item);
            }
            if (const char next = peek(); next == ',' || (next == ':' && closing != ']')) {
                ++m_at;
            } else if (next != closing) {
                m_file.failExpecting(m_at, std::string("a comma or \"") + closing + "\"");
            }
        }
        ++m_at;
    }

    const TextFile& m_file;
    std::string_view m_text;
    std::size_t m_at;
};

std::size_t skipBlanks(std::string_view text, std::size_t from)
{
    while (from < text.size() && (static_cast<unsigned char>(text[from]) <= ' ' || text[from] == ';')) {
        from = text[from] == ';' ? std::min(text.find_first_of("\r\n", from), text.size()) : from + 1;
    }
    return from;
}

Color colorOfChannels(double red, double green, double blue, double alpha)
{
    const auto byte = [](double share) { return static_cast<Color>(std::lround(std::clamp(share, 0.0, 1.0) * 255)); };
    return byte(alpha) << 24 | byte(red) << 16 | byte(green) << 8 | byte(blue);
}

Value Value::scan(const TextFile& file, std::size_t from)
{
    return ValueScanner(file, from).scan(0);
}

std::string_view Value::text() const
{
    return m_file->text().substr(m_begin, m_end - m_begin);
}

void Value::fail(const std::string& cause) const
{
    m_file->failAt(m_begin, cause);
}

void Value::failExpecting(const std::string& expected) const
{
    fail("expected " + expected + ", found " + excerptOf(text()));
}

std::string_view Value::constructor() const
{
    const std::string_view all = text();
    return all.ends_with(')') ? all.substr(0, all.find_first_of("([ \t")) : std::string_view();
}

bool Value::boolean() const
{
    if (text() != "true" && text() != "false" && !parseNumber(text())) {
        failExpecting("true or false");
    }
    return text() == "true" || parseNumber(text()).value_or(0) != 0;
}

double Value::number() const
{
    const auto value = parseNumber(text());
    if (!value || std::abs(*value) > limits::number) {
        failExpecting(value ? "a number up to " + formatCount(std::llround(limits::number), "") : "a finite number");
    }
    return *value;
}

std::int64_t Value::integer(std::int64_t least, std::int64_t most) const
{
    const auto value = parseNumber(text());
    if (!value || *value != std::floor(*value) || *value < static_cast<double>(least) ||
        *value > static_cast<double>(most)) {
        failExpecting("a whole number from " + std::to_string(least) + " to " + std::to_string(most));
    }
    return static_cast<std::int64_t>(*value);
}

std::string Value::string() const
{
    if (constructor() == "NodePath" && items().size() == 1) {
        return items().front().string();
    }
    if (!text().ends_with('"')) {
        failExpecting("a string");
    }
    const std::string_view quoted = text().substr(text().find('"') + 1);
    const QString written = QString::fromUtf8(quoted.data(), std::ssize(quoted) - 1);
    QString decoded;
    for (qsizetype i = 0; i < written.size(); ++i) {
        if (written[i] != '\\' || i + 1 == written.size()) {
            decoded += written[i];
        } else if (const QChar kind = written[++i]; kind == 'u' || kind == 'U') {
            const int digits = kind == 'u' ? 4 : 6;
            const char32_t code = written.mid(i + 1, digits).toUInt(nullptr, 16);
            decoded += code <= 0xFFFF ? QString(QChar(code)) : QString::fromUcs4(&code, 1);
            i += digits;
        } else {
            decoded += unescaped(kind);
        }
    }
    return decoded.toStdString();
}

std::string Value::id() const
{
    return parseNumber(text()) ? std::string(text()) : string();
}

std::vector<Value> Value::items() const
{
    if (std::string_view(")]}").find(text().back()) == std::string_view::npos) {
        failExpecting("a list");
    }
    std::vector<Value> found;
    ValueScanner(*m_file, m_begin).scan(0, &found);
    const bool isTyped = (constructor() == "Array" || constructor() == "Dictionary") && found.size() == 1;
    return isTyped ? found.front().items() : found;
}

std::optional<Value> Value::at(std::string_view key) const
{
    if (!text().starts_with('{') && constructor() != "Dictionary") {
        failExpecting("a dictionary");
    }
    const std::vector<Value> entries = items();
    for (std::size_t i = 0; i + 1 < entries.size(); i += 2) {
        if (entries[i].text().ends_with('"') && entries[i].string() == key) {
            return entries[i + 1];
        }
    }
    return std::nullopt;
}

std::vector<double> Value::numbers(std::string_view type, std::size_t count) const
{
    if ((constructor() != type && constructor() != std::string(type) + "i") || items().size() != count) {
        failExpecting("a " + std::string(type) + " of " + std::to_string(count) + " numbers");
    }
    std::vector<double> all(count);
    std::ranges::transform(items(), all.begin(), &Value::number);
    return all;
}

Point Value::point() const
{
    const std::vector<double> both = numbers("Vector2", 2);
    return {both[0], both[1]};
}

std::vector<Point> Value::points() const
{
    const std::vector<Value> all = constructor() == "PackedVector2Array" ? items() : std::vector{*this};
    if (all.size() % 2 != 0) {
        failExpecting("a PackedVector2Array with an x and a y for each point");
    }
    std::vector<Point> found;
    for (std::size_t i = 0; i < all.size(); i += 2) {
        found.push_back({all[i].number(), all[i + 1].number()});
    }
    return found;
}

Color Value::color() const
{
    const std::vector<double> channels = numbers("Color", 4);
    return colorOfChannels(channels[0], channels[1], channels[2], channels[3]);
}

QByteArray Value::bytes() const
{
    const bool isWide = constructor() == "PackedInt32Array";
    if (!isWide && constructor() != "PackedByteArray") {
        failExpecting("a PackedByteArray");
    }
    const std::vector<Value> all = items();
    if (!isWide && all.size() == 1 && all[0].text().starts_with('"')) {
        const auto decoded = QByteArray::fromBase64Encoding(QByteArray::fromStdString(all[0].string()),
                                                            QByteArray::AbortOnBase64DecodingErrors);
        if (!decoded) {
            fail("the bytes are not valid base64");
        }
        return *decoded;
    }
    const qsizetype width = isWide ? 4 : 1;
    QByteArray packed(std::ssize(all) * width, '\0');
    char* next = packed.data();
    for (const Value& item : all) {
        if (isWide) {
            qToLittleEndian(static_cast<quint32>(item.integer(INT32_MIN, UINT32_MAX)), next);
        } else {
            *next = static_cast<char>(item.integer(0, 255));
        }
        next += width;
    }
    return packed;
}

} // namespace hitscope::tscn

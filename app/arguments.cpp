#include "app/arguments.h"

#include "core/support/limits.h"
#include "core/support/text.h"

#include <QRegularExpression>

namespace hitscope {
namespace {

/// Put before a negative number, so that QCommandLineParser does not take it for a flag.
constexpr QChar notAFlag(0xFFFF);

QString unmarked(const QString& word)
{
    return word.startsWith(notAFlag) ? word.mid(1) : word;
}

/// The words as QCommandLineParser can take them: "--pair A B" becomes "--pair A --pair B".
QStringList prepared(QStringList words, const std::vector<Flag>& flags)
{
    static const QRegularExpression negative(QStringLiteral(R"(^-([\d.]|inf|nan))"));
    for (qsizetype i = 0; i < words.size() && words[i] != "--"; ++i) {
        const QString word = words[i];
        const auto takesTwo = [&](const Flag& flag) { return word == "--" + flag.name && flag.values.contains(' '); };
        if (word.contains(negative)) {
            words[i].prepend(notAFlag);
        } else if (std::ranges::any_of(flags, takesTwo)) {
            if (i + 2 >= words.size() || words[i + 1].startsWith("--") || words[i + 2].startsWith("--")) {
                refuse(word, "two values must follow it");
            }
            words.insert(i + 2, word);
            i += 3;
        }
    }
    words.prepend("hitscope");
    return words;
}

} // namespace

void refuse(const QString& place, const QString& cause)
{
    throw Refusal{{.place = place.toStdString(), .cause = cause.toStdString()}};
}

QString describeFlags(const std::vector<Flag>& flags)
{
    constexpr int helpColumn = 30;
    constexpr int lineWidth = 100;
    QString text;
    for (const Flag& flag : flags) {
        QString line =
            ("  " + (flag.letter.isEmpty() ? "" : "-" + flag.letter + ", ") + "--" + flag.name + " " + flag.values)
                .leftJustified(helpColumn - 1);
        for (const QString& word : flag.help.split(' ')) {
            if (line.size() + word.size() >= lineWidth) {
                text += std::exchange(line, QString(helpColumn - 1, ' ')) + "\n";
            }
            line += " " + word;
        }
        text += line + "\n";
    }
    return text;
}

Arguments::Arguments(const QStringList& words, QStringList operands, const std::vector<Flag>& flags,
                     const QString& command)
    : m_operands(std::move(operands))
{
    std::vector<std::string> names;
    for (const Flag& flag : flags) {
        m_parser.addOption({flag.letter.isEmpty() ? QStringList{flag.name} : QStringList{flag.letter, flag.name},
                            flag.help, flag.values});
        names.push_back(flag.name.toStdString());
    }
    const QString seeHelp = "; see \"" + command + " --help\"";
    if (!m_parser.parse(prepared(words, flags))) {
        const auto near = nearestWord(m_parser.unknownOptionNames().value(0).toStdString(), names);
        refuse({}, m_parser.errorText().chopped(1) +
                       (near ? "; did you mean --" + QString::fromStdString(*near) + "?" : seeHelp));
    }
    const QStringList given = m_parser.positionalArguments();
    if (given.size() < m_operands.size()) {
        refuse({}, m_operands[given.size()].remove("...") + " is missing" + seeHelp);
    }
    if (given.size() > m_operands.size() && !m_operands.join(' ').endsWith("...")) {
        refuse({}, "\"" + unmarked(given[m_operands.size()]) + "\" is one argument too many" + seeHelp);
    }
}

QString Arguments::text(const QString& name) const
{
    return unmarked(m_operands.contains(name) ? m_parser.positionalArguments().at(m_operands.indexOf(name))
                                              : m_parser.value(name));
}

QStringList Arguments::operandsFrom(const QString& name) const
{
    QStringList all = m_parser.positionalArguments().mid(m_operands.indexOf(name));
    std::transform(all.begin(), all.end(), all.begin(), unmarked);
    return all;
}

QStringList Arguments::texts(const QString& flag) const
{
    QStringList all = m_parser.values(flag);
    std::transform(all.begin(), all.end(), all.begin(), unmarked);
    return all;
}

double Arguments::number(const QString& name, double least, double most) const
{
    const auto value = parseNumber(text(name).toStdString());
    if (!value || *value < least || *value > most) {
        refuse(placeOf(name), QString::fromStdString("expected a finite number from " + formatNumber(least, 6) +
                                                     " to " + formatNumber(most, 6)) +
                                  ", found \"" + text(name) + "\"");
    }
    return *value;
}

int Arguments::integer(const QString& name, int least, int most) const
{
    const double value = number(name, least, most);
    if (value != std::floor(value)) {
        refuse(placeOf(name), "expected a whole number, found \"" + text(name) + "\"");
    }
    return static_cast<int>(value);
}

std::vector<double> Arguments::numbers(const QString& flag, const QString& shape) const
{
    std::vector<double> values;
    const QStringList parts = text(flag).split(',');
    for (const QString& part : parts) {
        const auto value = parseNumber(part.trimmed().toStdString());
        if (!value || std::abs(*value) > limits::number || parts.size() != shape.count(',') + 1) {
            refuse(placeOf(flag), "expected the finite numbers " + shape + ", found \"" + text(flag) + "\"");
        }
        values.push_back(*value);
    }
    return values;
}

void Arguments::require(const QString& flag) const
{
    if (!has(flag)) {
        refuse({}, placeOf(flag) + " is missing");
    }
}

} // namespace hitscope

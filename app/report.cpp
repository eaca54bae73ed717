#include "app/report.h"

#include "core/scene/placement.h"

#include <QJsonDocument>
#include <iostream>

namespace hitscope {

void Report::addTable(const std::vector<std::vector<std::string>>& rows)
{
    std::vector<qsizetype> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i + 1 < row.size(); ++i) {
            widths[i] = std::max(widths[i], QString::fromStdString(row[i]).size());
        }
    }
    for (const auto& row : rows) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i) {
            line += QString::fromStdString(row[i]).leftJustified(widths[i]).toStdString() + "  ";
        }
        addLine(line.substr(0, line.find_last_not_of(' ') + 1));
    }
}

void Report::warn(const std::string& warning)
{
    std::cerr << "hitscope: warning: " << warning << '\n';
    m_warnings.append(toJson(warning));
}

void Report::print() const
{
    if (m_asJson) {
        printJson(json);
    } else {
        std::cout << m_text;
    }
}

void Report::printRefusal(const Error& error) const
{
    std::cerr << "hitscope: " << error.message() << '\n';
    if (m_asJson) {
        printJson({{"error", toJson(error.message())}});
    }
}

void Report::printJson(QJsonObject object) const
{
    object["warnings"] = m_warnings;
    std::cout << QJsonDocument(object).toJson(QJsonDocument::Compact).constData() << '\n';
}

QJsonValue toJson(const std::optional<Rect>& rect)
{
    return rect ? QJsonArray{tidy(rect->left), tidy(rect->top), tidy(rect->width()), tidy(rect->height())}
                : QJsonValue();
}

QJsonValue toJson(Point point)
{
    return QJsonArray{tidy(point.x), tidy(point.y)};
}

QJsonValue toJson(const std::string& text)
{
    return QString::fromStdString(text);
}

} // namespace hitscope

#pragma once

#include "core/geometry/rect.h"
#include "core/support/result.h"

#include <QJsonArray>
#include <QJsonObject>

namespace hitscope {

/// What a subcommand found, for people and as JSON. One of the two is printed.
class Report {
public:
    explicit Report(bool asJson) : m_asJson(asJson) {}

    QJsonObject json;
    int exitStatus = 0;

    void addLine(const std::string& line) { m_text += line + "\n"; }
    /// With the columns lined up.
    void addTable(const std::vector<std::vector<std::string>>& rows);
    /// Goes to standard error at once, and into the JSON's `warnings`.
    void warn(const std::string& warning);

    void print() const;
    void printRefusal(const Error& error) const;

private:
    void printJson(QJsonObject object) const;

    bool m_asJson;
    std::string m_text;
    QJsonArray m_warnings;
};

/// [x, y, width, height], or null.
QJsonValue toJson(const std::optional<Rect>& rect);
/// [x, y]
QJsonValue toJson(Point point);
QJsonValue toJson(const std::string& text);

} // namespace hitscope

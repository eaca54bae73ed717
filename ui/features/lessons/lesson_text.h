#pragma once

#include "ui/features/lessons/lesson.h"

// A lesson's markup: **bold**, `code`, {name} for a live value, "- " for an item of a list, and a backslash before a
// character that is meant as it is. Nothing else has a meaning, so a lesson cannot put HTML on a page.
namespace hitscope {

/// Markup that shows `plain` as it is.
QString literalMarkup(const QString& plain);

/// The names of the values that the markup quotes.
std::vector<std::string> namesQuotedIn(const QStringList& markup);
/// Those of a step's text, task, hint, feedback and pseudocode, with those that decide which line is lit.
std::vector<std::string> namesShownBy(const LessonStep& step);

/// A value as a person reads it. A dash stands for null.
QString formatLessonValue(const Json& value);

/// `values` is an object of the quoted values.
QString inlineHtml(const QString& markup, const Json& values);
QString paragraphsHtml(const QStringList& markup, const Json& values);

/// The line that decides, given these values.
std::optional<std::size_t> litLineOf(const std::vector<CodeLine>& code, const Json& values);
/// A table of the lines with their live numbers. With `values` null, it has neither numbers nor a lit line.
QString pseudocodeHtml(const std::vector<CodeLine>& code, const Json& values);

} // namespace hitscope

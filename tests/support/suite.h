#pragma once

#include <QTest>
#include <functional>
#include <map>

namespace hitscope::testing {

/// Test classes by the name of their file, without "_test.cpp".
std::map<QString, std::function<std::unique_ptr<QObject>()>>& suites();

template <class Suite> bool addSuite(const char* name)
{
    suites()[name] = [] { return std::make_unique<Suite>(); };
    return true;
}

QString sourcePath(const QString& relative);
/// A path in the folder of public files beside the checkout, which users do not have.
QString sharedPath(const QString& relative);

QByteArray readBytes(const QString& path);
/// Returns `path`.
QString writeBytes(const QString& path, const QByteArray& bytes);

} // namespace hitscope::testing

#define SKIP_WITHOUT_SHARED_FILES()                                                                                    \
    if (!QFile::exists(hitscope::testing::sharedPath("corpus")))                                                       \
    QSKIP("The public files in ../shared are absent.")

#define VERIFY_CONTAINS(text, part) QVERIFY2(QString::fromStdString(text).contains(part), std::string(text).c_str())

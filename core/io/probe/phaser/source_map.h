#pragma once

#include "core/support/result.h"

#include <QStringList>
#include <QUrl>
#include <vector>

namespace hitscope::probe {

/// Leads from a place in a bundle to the line that it was made from. It reads version 3 of the format.
class SourceMap {
public:
    struct Source {
        QUrl address{};
        /// Empty if the map does not hold it.
        QString text{};
    };
    /// Lines and columns count from 0.
    struct Origin {
        const Source* source = nullptr;
        int line = 0;
    };

    /// Its sources are found from `address`, the map's own.
    static Result<SourceMap> parse(const QByteArray& bytes, const QUrl& address);

    /// Nothing for code that the bundler wrote itself.
    [[nodiscard]] std::optional<Origin> originOf(int line, int column) const;

private:
    friend class SourceMapParser;

    struct Mapping {
        std::pair<int, int> place{};
        /// Below 0 if there is none.
        int source = -1;
        int line = 0;
    };

    std::vector<Source> m_sources;
    /// In the order of their places.
    std::vector<Mapping> m_mappings;
};

} // namespace hitscope::probe

#include "app/progress.h"

#include <iostream>
#include <unistd.h>

namespace hitscope {

ProgressLine::~ProgressLine()
{
    if (m_shown) {
        std::cerr << "\r\033[K" << std::flush;
    }
}

void ProgressLine::show(double done)
{
    const auto now = std::chrono::steady_clock::now();
    if (now - m_last > std::chrono::milliseconds(250) && isatty(STDERR_FILENO) != 0) {
        m_last = now;
        m_shown = true;
        std::cerr << '\r' << m_activity << ": " << static_cast<int>(100 * done) << "% (Ctrl+C cancels)\033[K"
                  << std::flush;
    }
}

} // namespace hitscope

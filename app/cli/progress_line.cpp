#include "cli/progress_line.hpp"

#include "document/progress_text.hpp"

#include <fmt/format.h>

namespace sightline::cli {

ProgressLine::ProgressLine(const Console& terminal)
    : terminal_(terminal.err), outRelay_(*this, terminal.out), errRelay_(*this, terminal.err),
      drawer_([this](const std::stop_token& stop) { keepDrawing(stop); }) {}

ProgressLine::~ProgressLine() {
    drawer_.request_stop();
    drawer_.join();
    show("");
}

void ProgressLine::keepDrawing(const std::stop_token& stop) {
    using namespace std::chrono_literals;
    const auto began = std::chrono::steady_clock::now();
    std::condition_variable_any sleeper;
    std::unique_lock lock(mutex_);
    // A quick command ends within the first pause, and shows nothing.
    for (auto pause = 500ms; !sleeper.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); });
         pause = 100ms) {
        if (!isMidLine_) {
            show(fmt::format("{} ({} s)", progressText(monitor_), (std::chrono::steady_clock::now() - began) / 1s));
        }
    }
}

void ProgressLine::show(const std::string& text) {
    if (text.empty() && widthShown_ == 0) {
        return;
    }
    // Spaces rub out the old text. Unlike an escape code, they work on every terminal.
    terminal_ << fmt::format("\r{:<{}}\r", text, widthShown_) << std::flush;
    widthShown_ = text.size();
}

std::streamsize ProgressLine::Relay::xsputn(const char* text, std::streamsize count) {
    if (count == 0) {
        return 0;
    }
    const std::scoped_lock lock(line_.mutex_);
    line_.show("");
    line_.isMidLine_ = text[count - 1] != '\n';
    return target_.write(text, count) ? count : 0;
}

ProgressLine::Relay::int_type ProgressLine::Relay::overflow(int_type letter) {
    const char text = traits_type::to_char_type(letter);
    return letter == traits_type::eof() || xsputn(&text, 1) == 1 ? traits_type::not_eof(letter) : traits_type::eof();
}

int ProgressLine::Relay::sync() {
    const std::scoped_lock lock(line_.mutex_);
    return target_.flush() ? 0 : -1;
}

} // namespace sightline::cli

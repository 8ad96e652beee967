// What the page can ask of the editor. It is `Engine` in app/web/sightline.d.ts.
#include "host/page.hpp"
#include "host/zip_files.hpp"
#include "platform/browser_files.hpp"
#include "ui/shell/downloads.hpp"
#include "ui/shell/editor_window.hpp"
#include "ui/shell/links.hpp"
#include "ui/widgets/shown_words.hpp"

#include <emscripten/bind.h>

namespace sightline::ui {
namespace {

namespace fs = std::filesystem;
using emscripten::val;

/// After each frame, it tells the page what to store and what to show as its address.
class EditorInPage {
public:
    static EditorInPage& get() {
        static EditorInPage only;
        return only;
    }

    Result<> open() {
        return EditorWindow::open({}).map([&](std::unique_ptr<EditorWindow> opened) { window_ = std::move(opened); });
    }

    Editor& editor() { return window_->editor(); }

    /// Returns whether another is needed.
    bool drawFrame() {
        window_->drawFrame(false);
        const std::vector<fs::path> written = takeWrittenFiles();
        editor().notifyIfFailed(downloads_.update(editor(), written));
        if (!written.empty() || window_->isIdle()) {
            host::page().call<void>("storeFiles");
        }
        if (!editor().opener.task()) {
            host::page().call<void>("showDocument", linkTo(editor().map()),
                                    editor().session().document().hasUnsavedWork(), downloads_.isHoldingLesson());
        }
        return !window_->isIdle();
    }

private:
    std::unique_ptr<EditorWindow> window_;
    Downloads downloads_;
};

Editor& pageEditor() {
    return EditorInPage::get().editor();
}

/// Returns the files in it.
val unpackZip(const std::string& zip) {
    const auto files = host::unzip(zip, fs::path(zip).replace_extension());
    fs::remove(zip);
    // The user has these already.
    takeWrittenFiles();
    pageEditor().notifyIfFailed(files.map([](const auto&) {}));
    val paths = val::array();
    for (const fs::path& file : files.value_or(std::vector<fs::path>{})) {
        paths.call<void>("push", file.string());
    }
    return paths;
}

void followAddress(const std::string& link) {
    // Any dialog but the offer of recovery is about the open map.
    if (pageEditor().hasDialog() && pageEditor().dialogs.recoverable.empty()) {
        pageEditor().notify("Close the dialog first, and then follow the link again.", true);
    } else {
        followLink(pageEditor(), link);
    }
}

val placeOf(ImVec2 place) {
    return val::array(std::vector{place.x, place.y});
}

/// For tests, which find a control by its words.
val readScreen() {
    std::vector<ShownWords> shown;
    shownWordsLog() = &shown;
    EditorInPage::get().drawFrame();
    shownWordsLog() = nullptr;
    val list = val::array();
    for (const ShownWords& each : shown) {
        list.call<void>("push", val::array(std::vector{val(each.words), placeOf(each.place)}));
    }
    return list;
}

/// For tests, which click on the map.
val pixelOf(double x, double y, double z) {
    const Pixel pixel = pageEditor().workspace().camera().project({x, y, z}).value_or(Pixel{});
    const ImVec2 corner = pageEditor().frame.viewportCorner;
    return placeOf({corner.x + static_cast<float>(pixel.x), corner.y + static_cast<float>(pixel.y)});
}

} // namespace

void runInPage() {
    fs::create_directories(stateFolder());
    fs::current_path(downloadsFolder());
    if (const Result<> opened = EditorInPage::get().open(); !opened) {
        host::page().call<void>("fail", "Sightline cannot start: " + opened.error().message + '.');
        return;
    }
    emscripten::function(
        "drawFrame", +[] { return EditorInPage::get().drawFrame(); });
    emscripten::function("followLink", &followAddress);
    emscripten::function(
        "warn", +[](const std::string& words) { pageEditor().notify(words, true); });
    emscripten::function("unzip", &unpackZip);
    emscripten::function("readScreen", &readScreen);
    emscripten::function("pixelOf", &pixelOf);
}

} // namespace sightline::ui

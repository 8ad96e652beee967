#include "ui/dialogs/file_dialog.hpp"

#include "platform/files.hpp"
#include "platform/system.hpp"
#include "ui/widgets/icons.hpp"
#include "ui/widgets/widgets.hpp"

#include <imgui_stdlib.h>

namespace sightline::ui {

namespace fs = std::filesystem;

FileDialog::FileDialog(Request request, Kind kind)
    : request_(std::move(request)),
      usesSystem_(kind == Kind::Usual && host::SystemFileDialog::mayExist(request_.isSaving)) {
    if (request_.isSaving) {
        enter(request_.start.parent_path());
        name_ = request_.start.filename().string();
    } else {
        enter(request_.start);
    }
}

void FileDialog::enter(const fs::path& folder) {
    folder_ = absolutePath(folder / "").parent_path();
    entries_.clear();
    std::error_code error;
    for (fs::directory_iterator item(folder_, error); !error && item != fs::directory_iterator();
         item.increment(error)) {
        std::error_code ignored;
        const Entry entry{!item->is_directory(ignored), item->path().filename().string()};
        const auto matches = [&](const std::string& ending) { return hasEnding(entry.name, ending); };
        if (!entry.name.starts_with('.') && (!entry.isFile || std::ranges::any_of(request_.endings, matches))) {
            entries_.push_back(entry);
        }
    }
    std::ranges::sort(entries_);
    problem_ = error ? "This folder cannot be read: " + error.message() : "";
}

void FileDialog::confirm() {
    std::error_code ignored;
    fs::path path = absolutePath(folder_ / name_);
    wantsFocus_ = true;
    if (fs::is_directory(path, ignored)) {
        enter(path);
        name_.clear();
        return;
    }
    if (request_.isSaving && !hasEnding(path, request_.endings.front())) {
        // A system's dialog may keep only the ".json" of ".sightline.json".
        if (request_.endings.front().ends_with(path.extension().string())) {
            path.replace_extension();
        }
        path += request_.endings.front();
    }
    const bool isThere = fs::exists(path, ignored);
    if (!request_.isSaving && !isThere) {
        problem_ = "There is no such file.";
    } else if (const auto checked = request_.check ? request_.check(path) : Result<>{}; !checked) {
        // The folder is on show already.
        const std::string& words = checked.error().message;
        const std::string folder = (folder_ / "").string();
        problem_ = words.substr(words.starts_with(folder) ? folder.size() : 0) + '.';
    } else if (request_.isSaving && isThere && !isInBrowser && std::exchange(warnedOf_, path) != path) {
        problem_ = path.filename().string() + " is already there. Save again to replace it.";
    } else {
        chosen_ = path;
    }
}

void FileDialog::drawEntries() {
    std::optional<Entry> opened;
    ImGui::BeginChild("entries", {0, em(15)}, true);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(entries_.size()));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const Entry& entry = entries_[static_cast<std::size_t>(i)];
            ImGui::PushID(i);
            if (row(std::string(entry.isFile ? icon::file : icon::folder) + "  " + entry.name, entry.name == name_)) {
                if (entry.isFile) {
                    name_ = entry.name;
                }
                if (ImGui::IsMouseDoubleClicked(0)) {
                    opened = entry;
                }
            }
            ImGui::PopID();
        }
    }
    ImGui::EndChild();
    if (opened && opened->isFile) {
        confirm();
    } else if (opened) {
        enter(folder_ / opened->name);
    }
}

bool FileDialog::draw(bool isCancelled) {
    bool closes = false;
    modal(request_.title.c_str(), 36, [&] { return closes = drawContents() || isCancelled; });
    return !closes;
}

bool FileDialog::drawOptionsFirst() {
    request_.drawOptions();
    if (button("Choose where...", em(9))) {
        system_ = host::SystemFileDialog::show(request_);
    }
    ImGui::SameLine();
    return button("Cancel", em(6));
}

bool FileDialog::waitForSystem() {
    if (!system_) {
        system_ = host::SystemFileDialog::show(request_);
    }
    const auto answer = system_->poll();
    if (!answer) {
        paragraph("Choose the file in the other window.");
        return button("Cancel", em(6));
    }
    // If anything is amiss, the built-in list takes over and says what.
    system_.reset();
    usesSystem_ = false;
    if (answer->chosen.empty()) {
        return !answer->hasFailed;
    }
    enter(answer->chosen.parent_path());
    name_ = answer->chosen.filename().string();
    // The system has asked about replacing that file, though not about one with an ending added.
    warnedOf_ = folder_ / name_;
    confirm();
    return chosen_.has_value();
}

bool FileDialog::drawContents() {
    if (usesSystem_) {
        return request_.drawOptions && !system_ ? drawOptionsFirst() : waitForSystem();
    }
    const bool downloads = isInBrowser && request_.isSaving;
    if (downloads) {
        paragraph("It goes to your downloads. Files that belong together go as one zip.");
    } else {
        if (iconButton(icon::up, "The folder above")) {
            enter(folder_.parent_path());
        }
        ImGui::SameLine();
        paragraph(folder_.string());
        drawEntries();
    }
    if (request_.drawOptions) {
        request_.drawOptions();
    }
    if (std::exchange(wantsFocus_, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-em(10));
    const bool isEntered =
        ImGui::InputTextWithHint("##name", downloads ? "A name" : "A name, or a whole path", &name_,
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    ImGui::SameLine();
    if ((button(request_.isSaving ? "Save" : "Open", em(4.5F)) || isEntered) && !name_.empty()) {
        confirm();
    }
    ImGui::SameLine();
    const bool closes = ImGui::Button("Cancel", {-1, 0}) || chosen_;
    paragraph(problem_, warningColour());
    return closes;
}

} // namespace sightline::ui

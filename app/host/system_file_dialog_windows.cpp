#include "host/system_file_dialog.hpp"

#include <windows.h>

#include <shobjidl.h>
#include <wrl/client.h>

namespace sightline::host {
namespace {

namespace fs = std::filesystem;
using Microsoft::WRL::ComPtr;

void describe(IFileDialog& dialog, const FileQuestion& question) {
    dialog.SetTitle(fs::path(question.title).c_str());
    FILEOPENDIALOGOPTIONS options = 0;
    dialog.GetOptions(&options);
    dialog.SetOptions(options | FOS_FORCEFILESYSTEM | FOS_NOCHANGEDIR);

    std::wstring patterns;
    for (const std::string& ending : question.endings) {
        patterns += (patterns.empty() ? L"*" : L";*") + fs::path(ending).native();
    }
    const COMDLG_FILTERSPEC filter{question.isSaving ? patterns.c_str() : L"Maps, recordings and lessons",
                                   patterns.c_str()};
    dialog.SetFileTypes(1, &filter);

    fs::path folder = question.isSaving ? question.start.parent_path() : question.start;
    if (ComPtr<IShellItem> item;
        SUCCEEDED(SHCreateItemFromParsingName(folder.make_preferred().c_str(), nullptr, IID_PPV_ARGS(&item)))) {
        dialog.SetFolder(item.Get());
    }
    if (question.isSaving) {
        dialog.SetFileName(question.start.filename().c_str());
    }
}

SystemFileDialog::Answer ask(const FileQuestion& question) {
    ComPtr<IFileDialog> dialog;
    if (FAILED(CoCreateInstance(question.isSaving ? CLSID_FileSaveDialog : CLSID_FileOpenDialog, nullptr,
                                CLSCTX_INPROC_SERVER, IID_PPV_ARGS(&dialog)))) {
        return {.hasFailed = true};
    }
    describe(*dialog.Get(), question);
    if (const HRESULT shown = dialog->Show(GetActiveWindow()); FAILED(shown)) {
        return {.hasFailed = shown != HRESULT_FROM_WIN32(ERROR_CANCELLED)};
    }
    ComPtr<IShellItem> item;
    wchar_t* name = nullptr;
    if (FAILED(dialog->GetResult(&item)) || FAILED(item->GetDisplayName(SIGDN_FILESYSPATH, &name))) {
        return {.hasFailed = true};
    }
    const fs::path chosen = name;
    CoTaskMemFree(name);
    return {chosen};
}

/// Windows runs a loop of its own while the dialog is open, so the first poll lasts until there is an answer.
class CommonItemDialog final : public SystemFileDialog {
public:
    explicit CommonItemDialog(FileQuestion question) : question_(std::move(question)) {}

    std::optional<Answer> poll() override {
        const HRESULT started = CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE);
        Answer answer = ask(question_);
        if (SUCCEEDED(started)) {
            CoUninitialize();
        }
        return answer;
    }

private:
    FileQuestion question_;
};

} // namespace

bool SystemFileDialog::mayExist(bool /*isSaving*/) {
    return true;
}

std::unique_ptr<SystemFileDialog> SystemFileDialog::show(const FileQuestion& question) {
    return std::make_unique<CommonItemDialog>(question);
}

} // namespace sightline::host

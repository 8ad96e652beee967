// GNOME, KDE and the others each show their own dialog through the FileChooser of the XDG desktop portal, on D-Bus.
#include "host/system_file_dialog.hpp"

#include "platform/clock.hpp"
#include "platform/files.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <dlfcn.h>
#include <fmt/format.h>
#include <gio/gio.h>

#include <algorithm>
#include <array>

namespace sightline::host {
namespace {

constexpr const char* portalName = "org.freedesktop.portal.Desktop";
constexpr const char* requestInterface = "org.freedesktop.portal.Request";

/// Null if the user's session has no bus. Left to itself, GLib would then start one.
GDBusConnection* sessionBus() {
    static GDBusConnection* const bus = []() -> GDBusConnection* {
        std::error_code ignored;
        if (g_getenv("DBUS_SESSION_BUS_ADDRESS") == nullptr &&
            !std::filesystem::is_socket(std::filesystem::path(g_get_user_runtime_dir()) / "bus", ignored)) {
            return nullptr;
        }
        GDBusConnection* const connection = g_bus_get_sync(G_BUS_TYPE_SESSION, nullptr, nullptr);
        if (connection != nullptr) {
            // Losing the bus must not end a program that may hold unsaved work.
            g_dbus_connection_set_exit_on_close(connection, FALSE);
        }
        return connection;
    }();
    return bus;
}

/// The portal's name for the editor's window, which keeps the dialog above it. GLFW for Wayland has no such function.
std::string parentWindow() {
    const auto x11Window = reinterpret_cast<unsigned long (*)(GLFWwindow*)>(dlsym(RTLD_DEFAULT, "glfwGetX11Window"));
    return x11Window != nullptr ? fmt::format("x11:{:x}", x11Window(glfwGetCurrentContext())) : "";
}

GVariant* filterOf(const FileQuestion& question) {
    GVariantBuilder patterns;
    g_variant_builder_init(&patterns, G_VARIANT_TYPE("a(us)"));
    for (const std::string& ending : question.endings) {
        std::string pattern = "*";
        for (const char letter : ending) {
            pattern += letter >= 'a' && letter <= 'z' ? std::string{'[', letter, g_ascii_toupper(letter), ']'}
                                                      : std::string{letter};
        }
        g_variant_builder_add(&patterns, "(us)", 0U, pattern.c_str());
    }
    const std::string name = question.isSaving ? '*' + question.endings.front() : "Maps, recordings and lessons";
    const std::array filters{g_variant_new("(sa(us))", name.c_str(), &patterns)};
    return g_variant_new_array(nullptr, filters.data(), filters.size());
}

GVariant* argumentsOf(const FileQuestion& question, const std::string& token) {
    GVariantDict options;
    g_variant_dict_init(&options, nullptr);
    g_variant_dict_insert(&options, "handle_token", "s", token.c_str());
    g_variant_dict_insert_value(&options, "filters", filterOf(question));
    const std::filesystem::path folder = question.isSaving ? question.start.parent_path() : question.start;
    g_variant_dict_insert(&options, "current_folder", "^ay", absolutePath(folder).c_str());
    if (question.isSaving) {
        g_variant_dict_insert_value(
            &options, "current_name",
            g_variant_new_take_string(g_filename_display_name(question.start.filename().c_str())));
    }
    return g_variant_new("(ss@a{sv})", parentWindow().c_str(), question.title.c_str(), g_variant_dict_end(&options));
}

SystemFileDialog::Answer answerIn(GVariant* response, bool cameAtOnce) {
    guint32 status = 2;
    g_autoptr(GVariant) results = nullptr;
    g_variant_get(response, "(u@a{sv})", &status, &results);
    g_auto(GStrv) uris = nullptr;
    // 0 is success and 1 is Cancel. 2 is a failure, but GTK gives it for Escape too, which takes a person a while.
    if (status != 0 || g_variant_lookup(results, "uris", "^as", &uris) == FALSE || *uris == nullptr) {
        return {.hasFailed = status != 1 && cameAtOnce};
    }
    const std::unique_ptr<char, void (*)(void*)> path(g_filename_from_uri(*uris, nullptr, nullptr), g_free);
    return path ? SystemFileDialog::Answer{path.get()} : SystemFileDialog::Answer{.hasFailed = true};
}

class PortalDialog final : public SystemFileDialog {
public:
    explicit PortalDialog(const FileQuestion& question) {
        // The answer comes from an object whose path follows from the token, so listening can begin before asking.
        const std::string token = fmt::format("sightline{}", g_random_int());
        std::string sender = g_dbus_connection_get_unique_name(sessionBus()) + 1;
        std::ranges::replace(sender, '.', '_');
        request_ = fmt::format("/org/freedesktop/portal/desktop/request/{}/{}", sender, token);
        subscription_ =
            g_dbus_connection_signal_subscribe(sessionBus(), portalName, requestInterface, "Response", request_.c_str(),
                                               nullptr, G_DBUS_SIGNAL_FLAGS_NONE, onResponse, this, nullptr);
        g_dbus_connection_call(sessionBus(), portalName, "/org/freedesktop/portal/desktop",
                               "org.freedesktop.portal.FileChooser", question.isSaving ? "SaveFile" : "OpenFile",
                               argumentsOf(question, token), nullptr, G_DBUS_CALL_FLAGS_NONE, -1, cancellable_, onAsked,
                               this);
    }

    PortalDialog(const PortalDialog&) = delete;
    PortalDialog(PortalDialog&&) = delete;
    PortalDialog& operator=(const PortalDialog&) = delete;
    PortalDialog& operator=(PortalDialog&&) = delete;

    ~PortalDialog() override {
        g_cancellable_cancel(cancellable_);
        g_object_unref(cancellable_);
        g_dbus_connection_signal_unsubscribe(sessionBus(), subscription_);
        if (!answer_) {
            g_dbus_connection_call(sessionBus(), portalName, request_.c_str(), requestInterface, "Close", nullptr,
                                   nullptr, G_DBUS_CALL_FLAGS_NO_AUTO_START, -1, nullptr, nullptr, nullptr);
        }
    }

    std::optional<Answer> poll() override {
        while (g_main_context_iteration(nullptr, FALSE) != FALSE) {
        }
        return answer_;
    }

private:
    static void onAsked(GObject* /*bus*/, GAsyncResult* result, gpointer self) {
        g_autoptr(GError) error = nullptr;
        if (GVariant* const reply = g_dbus_connection_call_finish(sessionBus(), result, &error)) {
            g_variant_unref(reply);
        } else if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED) == FALSE) {
            // Only the destructor cancels, so the dialog still exists.
            static_cast<PortalDialog*>(self)->answer_ = Answer{.hasFailed = true};
        }
    }

    static void onResponse(GDBusConnection* /*bus*/, const gchar* /*sender*/, const gchar* /*path*/,
                           const gchar* /*interface*/, const gchar* /*signal*/, GVariant* response, gpointer self) {
        PortalDialog& dialog = *static_cast<PortalDialog*>(self);
        dialog.answer_ = answerIn(response, !dialog.moment_.hasPassed());
    }

    Deadline moment_{std::chrono::milliseconds(1500)};
    std::string request_;
    guint subscription_ = 0;
    GCancellable* cancellable_ = g_cancellable_new();
    std::optional<Answer> answer_;
};

} // namespace

bool SystemFileDialog::mayExist(bool /*isSaving*/) {
    return sessionBus() != nullptr;
}

std::unique_ptr<SystemFileDialog> SystemFileDialog::show(const FileQuestion& question) {
    return std::make_unique<PortalDialog>(question);
}

} // namespace sightline::host

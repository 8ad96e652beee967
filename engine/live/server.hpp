#pragma once

#include "live/editor_feed.hpp"

#include <sightline/live_link.hpp>

#include <list>
#include <thread>

namespace sightline::live {

/// The game's side of the link. It runs on a thread of its own, and never touches the world: it keeps a copy of the
/// map, which it brings up to date from the mailbox.
class Server {
public:
    Server(Mailbox& mailbox, Mesh mesh, MapContents contents, std::string token);
    Server(const Server&) = delete;
    Server(Server&&) = delete;
    Server& operator=(const Server&) = delete;
    Server& operator=(Server&&) = delete;
    ~Server();

    /// Starts the thread, and returns the port.
    Result<std::uint16_t> listen(const std::string& address, std::uint16_t port);

private:
    struct Editor {
        std::shared_ptr<LineSocket> socket;
        /// When it is hung up on, unless it has a feed by then.
        std::chrono::steady_clock::time_point deadline;
        /// Nothing until it has greeted, and once it has been refused.
        std::optional<EditorFeed> feed{};
        bool mayEdit = false;
    };
    using EditorPointer = std::shared_ptr<Editor>;

    void run();
    void accept();
    void read(const EditorPointer& editor);
    void greet(const EditorPointer& editor, std::string_view line);
    void takeEdit(Editor& editor, std::string_view line);
    void tick();
    void deliver();
    /// Returns the operations that say the same.
    std::vector<Action> applyToCopy(const WorldEdit& edit);

    Mailbox& mailbox_;
    Mesh mesh_;
    MapContents contents_;
    std::string token_;
    Mailbox::Batch batch_;
    asio::io_context context_{1};
    asio::ip::tcp::acceptor acceptor_{context_};
    asio::steady_timer timer_{context_};
    bool isAccepting_ = false;
    std::list<EditorPointer> editors_;
    std::thread thread_;
};

} // namespace sightline::live

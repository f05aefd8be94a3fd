// One rank's messages: a bounded outbox for each rank, and counts of all that was sent and received.
#pragma once

#include <forage/detail/distributed/transport.hpp>
#include <forage/detail/distributed/wire.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace forage::detail {

class Mailboxes {
public:
    explicit Mailboxes(Transport& transport)
        : transport_(transport), outboxes_(static_cast<std::size_t>(transport.ranks())) {}

    MessageWriter& outbox(int to) { return outboxes_[static_cast<std::size_t>(to)]; }

    /// Returns false when a full outbox could not be sent: the rank must then make no more children until it can.
    bool send_full() { return send_from(full_bytes_); }

    /// Returns false when anything is left.
    bool send_all() { return send_from(1); }

    std::optional<int> receive() {
        const std::optional<int> from = transport_.try_receive(inbox_);
        received += from ? 1 : 0;
        return from;
    }

    MessageReader inbox() const { return MessageReader(inbox_); }

    std::uint64_t sent = 0;
    std::uint64_t received = 0;
    std::uint64_t bytes_sent = 0;

private:
    bool send_from(std::size_t least_bytes) {
        bool is_clear = true;
        for (int to = 0; to < static_cast<int>(outboxes_.size()); ++to) {
            if (const std::size_t size = outbox(to).size(); size >= least_bytes) {
                const bool is_sent = outbox(to).hand_over([&](Bytes& bytes) { return transport_.try_send(to, bytes); });
                sent += is_sent ? 1 : 0;
                bytes_sent += is_sent ? size : 0;
                is_clear = is_clear && is_sent;
            }
        }
        return is_clear;
    }

    Transport& transport_;
    std::vector<MessageWriter> outboxes_;
    Bytes inbox_;
    /// A message costs a network as much as hundreds of states do. Many ranks must make do with short ones, for memory.
    std::size_t full_bytes_ = std::max<std::size_t>(120'000 / outboxes_.size(), 3000);
};

} // namespace forage::detail

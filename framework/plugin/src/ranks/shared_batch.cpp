// Rank 0 sends slices of a batch to the other ranks as chunks, and they send back reports. An empty message from rank 0
// ends the batch, and an empty one back is the last that a rank sends.

#include "ranks.hpp"

#include "os/signals.hpp"

namespace forage::plugin::detail {

namespace {

constexpr std::uint64_t job_milliseconds = 10;
constexpr std::chrono::microseconds network_nap{200};

/// A `Report` on its way to rank 0.
struct Reply {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
    Answers answers{};
    std::uint64_t rest_begin = 0; ///< from here to `rest_end`, entries are handed back
    std::uint64_t rest_end = 0;
    std::uint64_t pace = 1;
    int signal = 0;
};

/// While it lasts, a dealer gives the waiting entries of rank 0's pool to whichever rank has room.
class Dealer {
public:
    Dealer(Transport& transport, unsigned threads_per_rank, BatchPool& pool)
        : transport_{&transport}, threads_per_rank_{threads_per_rank}, pool_{&pool},
          loads_(static_cast<std::size_t>(transport.ranks())) {}
    Dealer(const Dealer&) = delete;
    Dealer& operator=(const Dealer&) = delete;

    ~Dealer() {
        for (int told = 1, ended = 1; ended < transport_->ranks();) {
            if (Bytes message; told < transport_->ranks() && transport_->try_send(told, message)) {
                ++told;
            } else if (transport_->try_receive(message)) {
                ended += message.empty() ? 1 : 0;
            } else {
                std::this_thread::sleep_for(network_nap);
            }
        }
    }

    /// Takes the reports that have come, and sends more jobs.
    void exchange() {
        if (is_interrupted()) {
            throw Interrupted{}; // The rank with the next answer may not have heard of the signal.
        }
        for (Bytes message; const std::optional<int> rank = transport_->try_receive(message);) {
            accept(loads_[static_cast<std::size_t>(*rank)], decode<Reply>(message));
        }
        for (int rank = 1; rank < transport_->ranks(); ++rank) {
            deal(rank, loads_[static_cast<std::size_t>(rank)]);
        }
    }

private:
    struct Load {
        std::uint64_t entries = 0; ///< that the rank has neither answered nor handed back
        std::uint64_t job_size = 1;
    };

    void deal(int rank, Load& load) {
        // A job in reserve hides the network's delay, but behind a slow entry it would wait while other ranks are idle.
        const std::uint64_t room = threads_per_rank_ * load.job_size * (load.job_size > 1 ? 2 : 1);
        while (load.entries + load.job_size <= room) {
            const std::optional<Slice> slice = pool_->take(load.job_size);
            if (!slice) {
                return;
            }
            if (Bytes job = encode(slice->chunk->part(slice->begin, slice->end)); !transport_->try_send(rank, job)) {
                pool_->accept({.handed_back = *slice});
                return;
            }
            load.entries += slice->end - slice->begin;
        }
    }

    void accept(Load& load, Reply reply) {
        note_signal(reply.signal);
        load.entries -= (reply.end - reply.begin) + (reply.rest_end - reply.rest_begin);
        load.job_size = reply.pace > 1 ? reply.pace * job_milliseconds : 1;
        pool_->accept(
            {reply.begin, reply.end, std::move(reply.answers), pool_->slice_of(reply.rest_begin, reply.rest_end)});
    }

    Transport* transport_;
    std::uint64_t threads_per_rank_;
    BatchPool* pool_;
    std::vector<Load> loads_;
};

} // namespace

std::function<void()> Ranks::share_batch(BatchPool& pool, const std::string& input_name) {
    wake_others();
    pass({Task::batch, input_name});
    return std::bind_front(&Dealer::exchange, std::make_shared<Dealer>(*control_, settings_->limits.threads, pool));
}

void Ranks::serve_batch(const SolverFactory& make_solver) {
    // Rank 0 learns of a failure only from an answer.
    const SolverFactory make_or_fail = [&make_solver]() -> Solver {
        try {
            return make_solver();
        } catch (...) {
            return [failure = std::current_exception()](const Entry&, Query&) { std::rethrow_exception(failure); };
        }
    };
    std::mutex mutex;
    std::deque<Bytes> unsent;
    BatchPool::Link to_leader = link();
    to_leader.report = [&](const Report& done) {
        const Slice& rest = done.handed_back;
        const std::scoped_lock lock{mutex};
        unsent.push_back(
            encode(Reply{done.begin, done.end, done.answers, rest.begin, rest.end, done.pace, caught_signal}));
    };
    BatchPool pool{{settings_, order_.name, true}, make_or_fail, {}, to_leader};
    if (!pool.start_threads()) {
        std::terminate(); // Only the end of this rank keeps the others from waiting for ever.
    }
    bool has_told_signal = false;
    for (bool is_over = false; !is_over; std::this_thread::sleep_for(std::chrono::milliseconds{1})) {
        for (Bytes job; !is_over && control_->try_receive(job);) {
            is_over = job.empty();
            const auto chunk = std::make_shared<const Chunk>(is_over ? Chunk{} : decode<Chunk>(job));
            pool.accept({.handed_back = {chunk, chunk->first_index, chunk->end_index()}});
        }
        if (is_interrupted() && !std::exchange(has_told_signal, true)) {
            to_leader.report({});
        }
        const std::scoped_lock lock{mutex};
        while (!unsent.empty() && control_->try_send(0, unsent.front())) {
            unsent.pop_front();
        }
    }
    for (Bytes last; !control_->try_send(0, last);) {
        std::this_thread::sleep_for(network_nap);
    }
}

} // namespace forage::plugin::detail

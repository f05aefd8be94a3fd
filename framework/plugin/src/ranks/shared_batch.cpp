// An empty message from rank 0 ends the batch, and an empty one back is the last that a rank sends.

#include "shared_batch.hpp"

#include "os/signals.hpp"

namespace forage::plugin::detail {

namespace {

constexpr std::uint64_t job_milliseconds = 10;
constexpr std::chrono::microseconds network_nap{200};

/// A report starts with this head, and goes on with its output, messages and error.
struct ReportHead {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
    std::uint64_t rest_begin = 0; ///< from here to `rest_end`, entries are handed back
    std::uint64_t rest_end = 0;
    std::uint64_t pace = 1;
    Tally tally{};
    int signal = 0;
};

Message write_job(const Slice& slice) {
    Message job;
    job.put(slice.begin);
    for (std::uint64_t index = slice.begin; index < slice.end; ++index) {
        const Chunk::Item& item = slice.chunk->items[index - slice.chunk->first_index];
        job.put(item, std::string_view{slice.chunk->text}.substr(item.offset, item.size));
    }
    return job;
}

Slice read_job(Message& job) {
    auto chunk = std::make_shared<Chunk>();
    chunk->first_index = job.get<std::uint64_t>();
    while (!job.is_read()) {
        const auto item = job.get<Chunk::Item>();
        chunk->add(job.get_text(), item.line, item.is_error);
    }
    return {.chunk = chunk, .begin = chunk->first_index, .end = chunk->end_index()};
}

Message write_report(const Report& report) {
    const Slice& rest = report.handed_back;
    const Answers& answers = report.answers;
    const ReportHead head{report.begin, report.end, rest.begin, rest.end, report.pace, answers.tally, caught_signal};
    return Message{}.put(head, answers.output, answers.messages, answers.usage_error);
}

} // namespace

Dealer::Dealer(Transport& transport, unsigned threads_per_rank, BatchPool& pool)
    : transport_{&transport}, threads_per_rank_{threads_per_rank}, pool_{&pool},
      loads_(static_cast<std::size_t>(transport.ranks())) {}

Dealer::~Dealer() {
    Message message;
    for (int told = 1, ended = 1; ended < transport_->ranks();) {
        if (Message last; told < transport_->ranks() && transport_->try_send(told, last.bytes)) {
            ++told;
        } else if (transport_->try_receive(message.bytes)) {
            ended += message.bytes.empty() ? 1 : 0;
        } else {
            std::this_thread::sleep_for(network_nap);
        }
    }
}

void Dealer::exchange() {
    if (is_interrupted()) {
        throw Interrupted{}; // The rank with the next answer may not have heard of the signal.
    }
    for (Message report; const std::optional<int> rank = transport_->try_receive(report.bytes); report.place = 0) {
        accept(*rank, report);
    }
    for (int rank = 1; rank < transport_->ranks(); ++rank) {
        deal(rank);
    }
}

void Dealer::deal(int rank) {
    Load& load = loads_[static_cast<std::size_t>(rank)];
    // A job in reserve hides the network's delay, but behind a slow entry it would wait while other ranks are idle.
    const std::uint64_t room = threads_per_rank_ * load.job_size * (load.job_size > 1 ? 2 : 1);
    while (load.entries + load.job_size <= room) {
        const std::optional<Slice> slice = pool_->take(load.job_size);
        if (!slice) {
            return;
        }
        if (Message job = write_job(*slice); !transport_->try_send(rank, job.bytes)) {
            pool_->accept({.handed_back = *slice});
            return;
        }
        load.entries += slice->end - slice->begin;
    }
}

void Dealer::accept(int rank, Message& report) {
    const auto head = report.get<ReportHead>();
    note_signal(head.signal);
    Load& load = loads_[static_cast<std::size_t>(rank)];
    load.entries -= (head.end - head.begin) + (head.rest_end - head.rest_begin);
    load.job_size = head.pace > 1 ? head.pace * job_milliseconds : 1;
    pool_->accept({.begin = head.begin,
                   .end = head.end,
                   .answers = {report.get_text(), report.get_text(), head.tally, report.get_text()},
                   .handed_back = pool_->slice_of(head.rest_begin, head.rest_end)});
}

void serve_batch(Transport& transport, unsigned neighbours, const WorkerSetup& setup,
                 const SolverFactory& make_solver) {
    // Rank 0 learns of a failure only from an answer.
    const SolverFactory make_or_fail = [&make_solver]() -> Solver {
        try {
            return make_solver();
        } catch (...) {
            return [failure = std::current_exception()](const Entry&, Query&) { std::rethrow_exception(failure); };
        }
    };
    std::mutex mutex;
    std::deque<Message> unsent;
    const auto report = [&](const Report& done) {
        const std::scoped_lock lock{mutex};
        unsent.push_back(write_report(done));
    };
    const auto ranks = static_cast<std::size_t>(transport.ranks());
    BatchPool pool{setup, make_or_fail, {}, {.ranks = ranks, .neighbours = neighbours, .report = report}};
    if (!pool.start_threads()) {
        std::terminate(); // Only the end of this rank keeps the others from waiting for ever.
    }
    bool has_told_signal = false;
    for (bool is_over = false; !is_over; std::this_thread::sleep_for(std::chrono::milliseconds{1})) {
        for (Message job; !is_over && transport.try_receive(job.bytes); job = {}) {
            is_over = job.bytes.empty();
            pool.accept({.handed_back = is_over ? Slice{} : read_job(job)});
        }
        if (is_interrupted() && !std::exchange(has_told_signal, true)) {
            report({});
        }
        const std::scoped_lock lock{mutex};
        while (!unsent.empty() && transport.try_send(0, unsent.front().bytes)) {
            unsent.pop_front();
        }
    }
    for (Message last; !transport.try_send(0, last.bytes);) {
        std::this_thread::sleep_for(network_nap);
    }
}

} // namespace forage::plugin::detail

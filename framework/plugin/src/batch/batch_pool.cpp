#include "batch_pool.hpp"

#include "os/machine.hpp"
#include "os/signals.hpp"

#include <algorithm>
#include <system_error>

namespace forage::plugin::detail {

namespace {

constexpr std::chrono::nanoseconds slice_time = std::chrono::milliseconds{1};
constexpr std::chrono::milliseconds print_interval{2};
constexpr std::size_t bytes_worth_a_wake = std::size_t{128} << 10U;
constexpr std::size_t held_bytes_per_worker = std::size_t{2} << 20U;
constexpr std::size_t window_chunks_per_worker = 8;
constexpr std::size_t window_bytes = std::size_t{128} << 20U;
// A thread's stack and the allocator's arena for it count against `ulimit -v`.
constexpr std::size_t least_memory_per_thread = std::size_t{128} << 20U;

std::size_t bytes_in(const Report& report) { return report.answers.output.size() + report.answers.messages.size(); }

} // namespace

BatchPool::Slot::Slot(BatchPool& pool, Solver its_solver)
    : solver{std::move(its_solver)},
      worker{pool.setup_, [this, &pool](Answers answers) { pool.report(*this, std::move(answers)); }} {}

BatchPool::BatchPool(WorkerSetup setup, const SolverFactory& make_solver, Deliver deliver, Link link,
                     std::uint64_t first_index)
    : setup_{std::move(setup)}, make_solver_{&make_solver}, deliver_{std::move(deliver)}, link_{std::move(link)},
      share_{.memory = setup_.settings->limits.max_memory}, all_memory_{.memory = default_memory_limit()},
      most_threads_{setup_.settings->compared.empty() ? setup_.settings->limits.threads : 1}, delivered_{first_index} {
    const std::optional<std::size_t> memory = all_memory_.memory;
    if (memory) {
        most_threads_ = std::clamp<std::size_t>(*memory / least_memory_per_thread, 1, most_threads_);
    }
    if (memory && !share_.memory) {
        share_.memory = *memory / most_threads_ / link_.neighbours;
        share_.is_share = link_.ranks == 1; // No entry can run alone while other ranks go on.
    }
}

BatchPool::~BatchPool() {
    {
        const Lock lock{mutex_};
        is_closing_ = true;
    }
    work_came_.notify_all();
    for (Slot& slot : slots_) {
        slot.worker.stop();
    }
    for (Slot& slot : slots_) {
        slot.thread.join();
    }
}

bool BatchPool::start_threads(std::size_t count) {
    // The lock is held throughout: a thread that began work at once could take this one's core before the next is
    // started.
    const Lock lock{mutex_};
    while (workers() > 1 && slots_.size() < std::min(count, most_threads_)) {
        try {
            std::list<Slot> started;
            Slot& slot = started.emplace_back(*this, (*make_solver_)());
            slot.thread = std::thread{[this, &slot] { serve(slot); }};
            slots_.splice(slots_.end(), started);
        } catch (const std::system_error&) {
            most_threads_ = slots_.size();
        } catch (const std::bad_alloc&) {
            most_threads_ = slots_.size();
        }
    }
    return !slots_.empty();
}

void BatchPool::submit(Chunk chunk) {
    const std::size_t window = std::min(window_chunks_per_worker * workers(), window_bytes / (chunk.text.size() + 1));
    const auto& kept = chunks_.emplace_back(std::make_shared<const Chunk>(std::move(chunk)));
    accept({.handed_back = {kept, kept->first_index, kept->end_index()}});
    drain(window, {});
}

void BatchPool::drain(std::size_t chunks_left, const std::function<bool()>& has_more_input) {
    deliver_ready();
    while (chunks_.size() > chunks_left && !(has_more_input && has_more_input())) {
        if (link_.exchange) {
            link_.exchange();
        }
        Lock lock{mutex_};
        if (!held_.contains(delivered_)) {
            answers_came_.wait_for(lock, link_.exchange ? slice_time : print_interval);
        }
        // A batch that one thread has answered by now is not worth more.
        const bool needs_threads = slots_.size() < most_threads_ && has_work();
        lock.unlock();
        if (needs_threads) {
            start_threads();
        }
        deliver_ready();
    }
}

void BatchPool::deliver_ready() {
    Lock lock{mutex_};
    if (lost_) {
        std::rethrow_exception(lost_);
    }
    while (held_.contains(delivered_)) {
        Report next = std::move(held_.extract(held_.begin()).mapped());
        const std::size_t bytes = bytes_in(next);
        const Verdict worst = next.answers.tally.worst;
        lock.unlock();
        deliver_(std::move(next.answers));
        if (worst == Verdict::cancelled) {
            throw Interrupted{};
        }
        lock.lock();
        delivered_ = next.end;
        held_bytes_ -= bytes;
        if (has_work()) {
            work_came_.notify_one();
        }
    }
    while (!chunks_.empty() && chunks_.front()->end_index() <= delivered_) {
        chunks_.pop_front();
    }
}

std::optional<Slice> BatchPool::take(std::uint64_t size) {
    const Lock lock{mutex_};
    return has_work() ? std::optional{take_first(size)} : std::nullopt;
}

Slice BatchPool::slice_of(std::uint64_t begin, std::uint64_t end) const {
    return begin < end ? Slice{*std::ranges::upper_bound(chunks_, begin, {}, &Chunk::end_index), begin, end} : Slice{};
}

void BatchPool::serve(Slot& slot) try {
    while (true) {
        Lock lock{mutex_};
        work_came_.wait(lock, [this] { return is_closing_ || has_work(); });
        if (is_closing_) {
            return;
        }
        slot.slice = take_first(slot.pace);
        const std::uint64_t taken = slot.slice.end - slot.slice.begin;
        is_exclusive_ = slot.slice.runs_alone;
        ++running_;
        if (has_work()) {
            work_came_.notify_one();
        }
        lock.unlock();

        const auto began = std::chrono::steady_clock::now();
        answer_slice(slot);
        const auto took = std::max<std::chrono::nanoseconds>(std::chrono::steady_clock::now() - began, slice_time / 8);
        slot.pace = std::max<std::uint64_t>(slice_time * taken / took, 1);

        lock.lock();
        --running_;
        is_exclusive_ = false;
    }
} catch (...) {
    if (link_.report) {
        std::terminate(); // Only the end of this rank keeps the others from waiting for ever.
    }
    // Answers were lost for want of memory, so nothing after them may be printed.
    const Lock lock{mutex_};
    lost_ = std::current_exception();
}

void BatchPool::answer_slice(Slot& slot) {
    Slice& slice = slot.slice;
    slot.reported = slice.begin;
    slot.worker.use(slice.runs_alone ? all_memory_ : share_);
    for (; slice.begin < slice.end; ++slice.begin) {
        const Worker::Ending ending = slice.chunk->answer(slice.begin, slot.worker, slot.solver);
        if (ending != Worker::Ending::answered) {
            slice.runs_alone = ending == Worker::Ending::outgrew_share;
            break;
        }
    }
    slot.worker.flush();
    if (slice.runs_alone) {
        accept({.handed_back = slice});
    }
}

// A worker flushes within a slice only if the work proves long, so all that it has not begun goes back.
void BatchPool::report(Slot& slot, Answers answers) {
    Slice rest{slot.slice.chunk, std::min(slot.slice.begin + 1, slot.slice.end), slot.slice.end};
    slot.slice.end = rest.begin;
    Report done{std::exchange(slot.reported, slot.slice.begin), slot.slice.begin, std::move(answers), std::move(rest),
                slot.pace};
    if (link_.report) {
        link_.report(done);
    } else {
        accept(std::move(done));
    }
}

void BatchPool::accept(Report report) {
    const Lock lock{mutex_};
    if (Slice& rest = report.handed_back; rest.begin < rest.end) {
        waiting_.emplace(rest.begin, rest);
        work_came_.notify_one();
    }
    if (report.begin < report.end || bytes_in(report) > 0 || report.answers.tally.worst != Verdict::solved) {
        held_bytes_ += bytes_in(report);
        held_.emplace(report.begin, std::move(report));
    }
    // The printing thread takes a core from a worker, so it is woken early only for a good amount.
    if (held_.contains(delivered_) && (held_bytes_ >= bytes_worth_a_wake || waiting_.empty())) {
        answers_came_.notify_one();
    }
}

bool BatchPool::has_work() const {
    if (is_exclusive_ || waiting_.empty()) {
        return false;
    }
    // Once too many answers are held, only the entry that they wait for may begin.
    const Slice& first = waiting_.begin()->second;
    return first.runs_alone ? running_ == 0
                            : held_bytes_ < held_bytes_per_worker * workers() || first.begin == delivered_;
}

Slice BatchPool::take_first(std::uint64_t size) {
    auto first = waiting_.extract(waiting_.begin());
    Slice slice = first.mapped();
    if (slice.end - slice.begin > size) {
        first.key() = first.mapped().begin = slice.end = slice.begin + size;
        waiting_.insert(std::move(first));
    }
    return slice;
}

} // namespace forage::plugin::detail

#include "batch_pool.hpp"

#include "os/machine.hpp"

#include <algorithm>
#include <system_error>

namespace forage::plugin::detail {

namespace {

constexpr std::chrono::microseconds time_before_threads{500};
constexpr std::chrono::microseconds slice_time{1000};
constexpr std::chrono::milliseconds print_interval{4};
constexpr std::size_t bytes_worth_a_wake = std::size_t{128} << 10U;
constexpr std::size_t window_chunks_per_thread = 8;
// A thread's stack and the allocator's arena for it count against `ulimit -v`.
constexpr std::size_t least_memory_per_thread = std::size_t{128} << 20U;

} // namespace

BatchPool::BatchPool(WorkerSetup setup, const SolverFactory& make_solver, Deliver deliver)
    : setup_{std::move(setup)}, make_solver_{&make_solver},
      most_threads_{setup_.settings->compared.empty() ? setup_.settings->threads : 1}, printer_{std::move(deliver)} {
    own_slot_.solver = std::make_unique<ChunkSolver>(setup_, make_solver(), [this](AnswerBlock block, Slice rest) {
        const bool is_slow = block.begin == block.end || rest.begin < rest.end;
        accept(std::move(block), std::move(rest));
        print_ready();
        if (is_slow && is_work_waiting()) {
            start_threads(most_threads_ - 1);
        }
    });
    const auto memory = default_memory_limit();
    if (memory) {
        most_threads_ = std::clamp<std::size_t>(*memory / least_memory_per_thread, 1, most_threads_);
    }
    whole_.memory = share_.memory = setup_.settings->max_memory ? setup_.settings->max_memory : memory;
    if (memory && !setup_.settings->max_memory && most_threads_ > 1) {
        share_.memory = *memory / most_threads_;
        share_.is_share = true;
    }
}

BatchPool::~BatchPool() {
    {
        const Lock lock{mutex_};
        is_closing_ = true;
    }
    work_came_.notify_all();
    for (const WorkerSlot& slot : slots_) {
        slot.solver->stop();
    }
    for (WorkerSlot& slot : slots_) {
        slot.thread.join();
    }
}

void BatchPool::submit(Chunk chunk, bool is_whole_batch) {
    const Chunk& kept = *chunks_.emplace_back(std::make_shared<const Chunk>(std::move(chunk)));
    {
        const Lock lock{mutex_};
        whole_.threads = is_whole_batch ? setup_.settings->threads : 1;
        waiting_.emplace(kept.first_index, Slice{chunks_.back(), kept.first_index, kept.end_index(), is_whole_batch});
    }
    work_came_.notify_one();
    advance(kept.window(window_chunks_per_thread * workers()), {});
}

bool BatchPool::join(Link link) {
    {
        const Lock lock{mutex_};
        link_ = std::move(link);
        // No entry is tried again alone, since the other ranks would go on.
        share_.is_share = false;
        if (share_.memory && !setup_.settings->max_memory) {
            *share_.memory /= link_.neighbours;
        }
    }
    start_threads(most_threads_);
    return !slots_.empty();
}

std::optional<Slice> BatchPool::take(std::uint64_t size) {
    const Lock lock{mutex_};
    return has_shared_work() ? std::optional{take_first(size)} : std::nullopt;
}

Slice BatchPool::slice_of(std::uint64_t begin, std::uint64_t end) const {
    return begin < end ? Slice{*std::ranges::upper_bound(chunks_, begin, {}, &Chunk::end_index), begin, end} : Slice{};
}

void BatchPool::advance(std::size_t chunks_left, const std::function<bool()>& has_more_input) {
    if (std::exchange(has_failed_, true)) {
        return;
    }
    print_ready();
    while (chunks_.size() > (slots_.empty() ? 0 : chunks_left) && !(has_more_input && has_more_input())) {
        if (link_.exchange) {
            link_.exchange();
        }
        Lock lock{mutex_};
        if (running_ == 0 && !waiting_.empty() && (slots_.empty() || waiting_.begin()->second.runs_alone)) {
            answer_here(lock);
        } else {
            if (!printer_.can_print()) {
                answers_came_.wait_for(lock, link_.exchange ? slice_time : print_interval);
            }
            lock.unlock();
        }
        print_ready();
    }
    has_failed_ = false;
}

// The lock is open afterwards.
void BatchPool::answer_here(Lock& lock) {
    is_exclusive_ = waiting_.begin()->second.runs_alone;
    time_here_ += answer_next(own_slot_, lock);
    is_exclusive_ = false;
    const bool has_more = !waiting_.empty();
    lock.unlock();
    work_came_.notify_one();
    if (!slots_.empty() || (has_more && time_here_ > time_before_threads)) {
        start_threads(most_threads_);
    }
}

bool BatchPool::is_work_waiting() {
    const Lock lock{mutex_};
    return has_shared_work();
}

void BatchPool::print_ready() {
    Lock lock{mutex_};
    if (lost_) {
        std::rethrow_exception(lost_);
    }
    while (printer_.print_next(lock)) {
        if (has_shared_work()) {
            work_came_.notify_one();
        }
    }
    while (!chunks_.empty() && chunks_.front()->end_index() <= printer_.printed()) {
        chunks_.pop_front();
    }
}

void BatchPool::start_threads(std::size_t count) {
    // The lock is held throughout: a thread that began work at once could take this one's core before the next is
    // started.
    const Lock lock{mutex_};
    while (workers() > 1 && slots_.size() < count) {
        const std::size_t started = slots_.size();
        // The batch goes on with the threads that the system allows, or with none.
        const auto give_up = [&] {
            slots_.resize(started);
            count = started;
            most_threads_ = std::max<std::size_t>(started, 1);
        };
        try {
            WorkerSlot& slot = slots_.emplace_back();
            slot.solver =
                std::make_unique<ChunkSolver>(setup_, (*make_solver_)(), [this](AnswerBlock block, Slice rest) {
                    link_.report ? link_.report(std::move(block), std::move(rest))
                                 : accept(std::move(block), std::move(rest));
                });
            slot.thread = std::thread{[this, &slot] { serve(slot); }};
        } catch (const std::system_error&) {
            give_up();
        } catch (const std::bad_alloc&) {
            give_up();
        } catch (...) {
            slots_.resize(started);
            throw;
        }
    }
}

void BatchPool::serve(WorkerSlot& slot) {
    Lock lock{mutex_};
    while (true) {
        work_came_.wait(lock, [this] { return is_closing_ || has_shared_work(); });
        if (is_closing_) {
            return;
        }
        try {
            answer_next(slot, lock);
        } catch (...) {
            // Answers were lost for want of memory, so nothing after them may be printed.
            if (!lock.owns_lock()) {
                lock.lock();
            }
            lost_ = std::current_exception();
            if (link_.report) {
                std::terminate(); // Only the end of this rank keeps the others from waiting for ever.
            }
            return;
        }
        if (running_ == 0) {
            answers_came_.notify_one();
        }
    }
}

bool BatchPool::has_shared_work() const {
    if (is_exclusive_ || waiting_.empty() || waiting_.begin()->second.runs_alone) {
        return false;
    }
    return printer_.has_room_for(waiting_.begin()->first, workers());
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

BatchPool::Clock::duration BatchPool::answer_next(WorkerSlot& slot, Lock& lock) {
    // With nobody to share with, small slices would only mean more writes.
    Slice slice = take_first(workers() > 1 ? slot.slice_size : UINT64_MAX);
    const Worker::Resources resources = slice.runs_alone ? whole_ : share_;
    const std::uint64_t size = slice.end - slice.begin;
    ++running_;
    const bool has_more = has_shared_work();
    lock.unlock();
    if (has_more) {
        work_came_.notify_one();
    }
    const auto began = Clock::now();
    slot.solver->answer(std::move(slice), resources);
    const auto took = std::max(Clock::now() - began, Clock::duration{1});
    const auto fitting = size * static_cast<std::uint64_t>(Clock::duration{slice_time}.count()) /
                         static_cast<std::uint64_t>(took.count());
    pace_ = slot.slice_size = std::clamp<std::uint64_t>(fitting, 1, 8 * size);
    lock.lock();
    --running_;
    return took;
}

void BatchPool::accept(AnswerBlock block, Slice rest) {
    const Lock lock{mutex_};
    printer_.add(std::move(block));
    if (rest.begin < rest.end) {
        waiting_.emplace(rest.begin, std::move(rest));
        work_came_.notify_one();
    }
    // The printing thread takes a core from a worker, so it is woken early only for a good amount.
    if (printer_.can_print() && (printer_.held_bytes() >= bytes_worth_a_wake || waiting_.empty())) {
        answers_came_.notify_one();
    }
}

} // namespace forage::plugin::detail

#include "store/cache.h"
#include <memory>

namespace store {
namespace detail::hash { int Mix(int seed); }
using namespace util;
using util::Slice;
namespace fs = std::filesystem;

// Keeps recent entries.
template <typename K, class V = Entry>
class STORE_EXPORT Cache final : public Base<K>, private util::Counted {
  int hidden();
 public:
  using Handle = std::shared_ptr<V>;
  enum class Mode : int { kFast, kSafe };
  explicit Cache(Env* env, int limit = kLimit) : Base<K>(env), env_(env) {}
  ~Cache() override;
  Cache(const Cache&) = delete;
  virtual Status Put(const K& key) LOCKS_EXCLUDED(mu_) = 0;
  bool operator==(const Cache& other) const { return Size() == other.Size(); }
  operator bool() const { return true; }
  static Cache* Default();
  friend void Dump(const Cache& cache);
  friend class Tester;

 private:
  struct Shard;
  static const int kLimit = 8;
  Env* const env_;
  std::unique_ptr<Table> table_ GUARDED_BY(mu_);
  std::vector<Shard> shards_;
};

struct Table::Rep { Options options; };

Status Table::Open(const Options& options, Table** table) {
  MutexLock lock(&mu_);
  Builder builder(options);
  Footer footer;
  auto* rep = new Table::Rep(options);
  auto copy = std::make_unique<Footer>(footer);
  for (const auto& shard : shards_) shard.Clear();
  auto each = [&](Entry& e) -> int { return e.Weight(); };
  static_cast<Env*>(nullptr)->Sleep(1);
  this->Close();
  copy->Decode<int>(Slice{"x"});
  if (Iterator* it = Scan()) it->Next();
  try { builder.Finish(); } catch (const Failure& f) { f.Report(); }
  return ::store::Status::OK();
}

template <typename K, class V>
Cache<K, V>::~Cache() { env_->Flush(); }
Table::Table() = default;

namespace {
auto Local() -> Footer { return {}; }
}  // namespace

TEST_F(CacheTest, Evicts) { Insert(1); }

}  // namespace store

extern "C" {
void store_close(store_t* s) { delete s; }
}

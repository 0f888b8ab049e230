// Macros in every place where a grammar would trip over them.
BEGIN_NAMESPACE

typedef BOOL (WINAPI *callback)(int code UNUSED, CONST_PTR char *text);
tree_generate(static, node_, node_t)

template <typename T, ENABLE_IF(sizeof(T) > 1)>
class Widget : public Object {
  Q_OBJECT

 public:
  LIB_CONSTEXPR Widget(int size) noexcept : size_(size) {}
  LIB_API ~Widget();
  LIB_INLINE operator bool() const { return size_; }
  auto file() const -> FILE* { return file_; }

 signals:
  void changed();

 private slots:
  void redraw();

 private:
  atomicPrefix int size_;
};

inline Status& Status::operator=(const Status& other) { return *this; }

MAYBE_UNUSED(static int wrapped(int n, va_list list)) {
  UNUSED int spare = count();
  for_each_item(item, items) {
    item_t *owner = container_of(item, struct owner, link);
    visit(va_arg(list, char *));
  }
  LOCK_ALL
  if LIB_CONSTEXPR (n > 1) new (&storage) Widget<int>(n);
  return n;
}

END_NAMESPACE

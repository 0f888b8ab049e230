using System.Linq;
using static Shop.Guard;
using Prices = System.Collections.Generic.Dictionary<string, Shop.Money>;

namespace Shop.Orders
{
    public delegate void Changed(Order order);

    /// <summary>Something with a price.</summary>
    public interface IPriced { Money Total { get; } Money Price(int count = 1); }

    public enum State { Open, Paid = 2 }
    public record Line(Product Product, int Count) : Entry(Product);
    internal struct Money { public static Money operator +(Money a, Money b) => a.Add(b); }

    /// <summary>An order.</summary>
    [Serializable]
    public partial class Order<T> : Base<T>, IPriced
#if CLONING
        , ICloneable
#endif
        where T : Product
    {
        public const int Limit = 10;
        private readonly List<Line> _lines = new List<Line>();
        public event Changed Updated;

        public Order(Store store) : base(store) { }
        ~Order() { }
        public Money Total => Price();
        public Customer? Buyer { get; set; } = new();
        public Line this[int i] { get { return _lines[i]; } }
        Money IPriced.Price(int count) => default;
        public static implicit operator Money(Order<T> order) => order.Total;

        public async Task<Receipt> Pay<C>(this Card card, params Coupon[] coupons)
        {
            var receipt = new Receipt(card) { Note = "Pay()" };
            foreach (var line in _lines) line.Product.Reserve(count: 1);
            Buyer?.Notify<Mail>($"paid {Format(receipt)}");
            if (card is Credit credit) credit.Charge();
            (card as Debit).Charge();
            ((Gift)card).Charge();
            var signed = await Sign(receipt);
            signed.File();
            _lines.ForEach(l => l.Check());
            Find(out Line found);
            try { base.Pay(); } catch (Declined e) { e.Log(); }
            int Round(int n) => n;
            return this.Close(Round(1));
        }
    }
}

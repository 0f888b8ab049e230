#:package Humanizer@2.14
using Spot = (int X, int Y);
namespace Garden;

public static class Beds
{
    extension(Bed bed)
    {
        public int Water() => bed.depth;
        public bool IsDry => bed.depth == 0;
    }

    extension<T>(List<T>) where T : class
    {
        public static List<T> Fallow() => [];
    }
}

public partial class Bed(int rows)
{
    public int depth = 2, width;
    private static readonly int[] sizes = [1, 2, .. More()];
    public partial Bed();
    public partial event Action Grown;
    public partial string Tag { get; set; }
    public string Name { get; set => field = value.Trim(); }
    public void operator +=(int more) { depth += more; }
    void Dig<T>(ref readonly int at, params ReadOnlySpan<T> tools) where T : allows ref struct
    {
        Bed other = new(1) { width = 3 };
        other?.depth = other.Water();
        this.width++;
        var kind = nameof(List<>);
        Parse parse = (text, out result) => true;
        var grow = (int by = 1) => "\e" + by;
        if (other is { depth: 2 }) { }
    }
}

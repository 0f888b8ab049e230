<?php
define('KILN_DIR', '/srv/kiln');

class Kiln
{
    public const int LIMIT = 1300;
    public static int $count = 0, $spare = 1;
    public private(set) int $heat = 0;
    public string $label {
        get => $this->trim($this->label);
        set(string $text) {
            $this->label = $this->trim($text);
        }
    }
    final protected string $glaze = 'none' { set => $this->trim($value); }

    public function __construct(public readonly Shelf $shelf, protected(set) (A&B)|null $door = null) {}

    #[\NoDiscard]
    public function trim(string $text): string
    {
        $this->heat += 1;
        self::$count++;
        return $text |> strtolower(...) |> $this->pad(...);
    }
}

interface Named { public string $name { get; } }

function fire(string $which): void
{
    new Kiln(shelf: new Shelf())->trim('a');
    (void) new Kiln()->heat;
    $limit = Kiln::{$which};
    $copy = clone($limit, ['heat' => 2]);
    $made = new readonly class {};
}

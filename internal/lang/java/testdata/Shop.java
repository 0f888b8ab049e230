package com.example.shop;

import com.example.storage.Shelf;
import com.example.money.*;
import static com.example.util.Text.format;

/** A cart. */
@Entity(name = "cart")
public class Shop<T extends Line> extends Base implements Priced, Comparable<Shop<T>> {
    public static final int MAX_ITEMS = 10;
    private final java.util.List<T> lines = new ArrayList<>(), gifts;

    public Shop(Shelf.Slot slot) {
        this(slot, 1);
    }

    Shop(Shelf.Slot slot, int... sizes) {
        super(slot);
    }

    @Override
    public int price(int tax) {
        for (var line : lines) line.price();
        try (Session session = open()) {
            session.each(item -> item.price(), Line::parse, Line::new);
        } catch (IOException | Fault price) {
            price(format("price"));
        }
        if (tax instanceof Line line) ((Shelf) line).clear();
        return super.price(tax);
    }

    private <R> R[] price(String code) {
        return new Runner(code) {
            public void run() { Shop.this.price(1); }
        }.start();
    }

    interface Priced extends Named {
        int price(int tax);
    }

    enum Size {
        SMALL(1), LARGE(2) { int weight() { return 2; } };

        Size(int weight) {}
    }

    record Line(Shelf shelf, int count) {
        Line { shelf.check(); }
    }

    @interface Audited { String value(); }
}

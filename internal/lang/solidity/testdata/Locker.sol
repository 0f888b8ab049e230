pragma solidity ^0.8.29;

contract Vault layout at 0x10 + 2 {
    enum State { Open, Shut }
    struct Slot { uint amount; address owner; }
    uint transient depth;
    Slot slot;
    State state;
    error Short(uint by);

    function put(uint amount) public {
        require(amount > 0, Short(1));
        slot = Slot({amount: amount, owner: msg.sender});
        slot.amount += 1;
        depth++;
        delete slot.owner;
        state = State.Shut;
    }
}

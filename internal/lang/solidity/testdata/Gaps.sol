using {add as +} for Amount global;
event Moved(address indexed to);

contract Gaps {
    uint256 transient depth;

    function slice(bytes calldata data, function(uint256) view returns (bool) test) public {
        (, uint256 size, ) = measure(data[0x20:], 10_000);
        Log.Entry[] memory entries = abi.decode(data, (bytes[]));
        require(size >= limit() && !paused());
    }

    fallback(bytes calldata) external returns (bytes memory) {}
}

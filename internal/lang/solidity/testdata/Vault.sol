// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "./Base.sol";
import {IERC20, Math as M} from "../token/IERC20.sol";
import * as Utils from "./Utils.sol";

type Shares is uint256;
uint256 constant LIMIT = 10;
error Denied(address who);

interface IVault is IBase {
    /// Someone paid in.
    event Deposited(address indexed from, uint256 amount);
    function deposit(uint256 amount) external returns (Receipt memory);
}

library Fees {
    function cut(uint256 amount) internal pure returns (uint256) {
        unchecked { return M.min(amount, LIMIT); }
    }
}

/**
 * @dev Holds tokens.
 */
abstract contract Vault is Base(1), IVault {
    using Fees for uint256;

    struct Account { IERC20 token; }
    enum State { Open, Closed }
    error Empty();

    mapping(address owner => Account) private _accounts;
    IERC20 public immutable asset;

    modifier onlyOpen(State state) { if (state != State.Open) revert Empty(); _; }

    constructor(IERC20 token) Base(2) { asset = token; }
    receive() external payable {}

    function deposit(uint256 amount) public override onlyOpen(State.Open) returns (Receipt memory) {
        Account storage account = _accounts[msg.sender];
        account.token.transfer(amount.cut(), "deposit()");
        IERC20(msg.sender).approve{value: 1}(amount);
        emit Deposited({from: msg.sender, amount: amount});
        assembly ("memory-safe") { let size := extcodesize(0) }
        super.deposit(_scale(amount));
        new Child(1);
    }

    function _scale(uint256) private view virtual returns (uint256 scaled);
}

function free(Shares shares) pure {}

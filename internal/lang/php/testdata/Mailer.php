<?php

namespace App\Mail;

use App\Queue\Worker;
use App\Support\{Clock, Text as Str};
use function App\Support\retry;

require_once __DIR__ . '/helpers.php';

const LIMIT = 3;

interface Sends extends Countable { public function send(Message $message): ?Receipt; }

trait Logs { protected function log(string ...$lines) {} }

enum Priority: int implements Ranked
{
    case Low = 1;
    public function label(): string { return self::Low->name; }
}

/**
 * Sends mail.
 */
#[Service]
final class Mailer extends Base implements Sends, \App\Closes
{
    use Logs;

    public const RETRIES = 2;
    private static ?Worker $worker = null;

    /** @var \App\Views\Renderer */
    protected $views;

    public function __construct(private Transport $transport, $clock = null)
    {
        parent::__construct();
        $this->clock = new Clock();
    }

    /**
     * @param  Address|null  $to
     * @return $this
     */
    public function to($to) { $to->check(); return $this; }

    public function send(Message|Draft $message): static
    {
        $receipt = $this->transport?->deliver($message, "send() {$this->name()}");
        $receipt->file(Str::upper(self::RETRIES), Mailer::class);
        static::$worker->push(fn (Job $job) => $job->run());
        retry(function ($n) use ($receipt) { $receipt->check(); });
        foreach ($message->parts() as $key => $part) { $part->close(); }
        try { Sub\format(LIMIT); } catch (Failure $e) { $e->report(); }
        return new class extends Receipt { public function file() {} };
    }
}

function mailer(): Mailer { return new Mailer(new Smtp); }

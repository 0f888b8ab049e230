#import "Loader.h"
#import <UIKit/UIKit.h>
@import Foundation;
@class Cache;
@protocol Later;

NS_ASSUME_NONNULL_BEGIN

/// How a load ended.
typedef NS_ENUM(NSInteger, LoadState) { LoadStateIdle, LoadStateDone NS_SWIFT_NAME(done) = 2 };
typedef void (^Completion)(Image * _Nullable image);
FOUNDATION_EXPORT NSString * _Nonnull const LoaderDomain;

@protocol Loading <NSObject>
@optional
- (void)cancel;
@end

/// Loads images.
API_AVAILABLE(ios(13.0))
@interface Loader<T> : Base <Loading, NSCopying> {
    Queue *_queue;
}
@property (nonatomic, strong, nullable) Cache *cache API_AVAILABLE(ios(13.0));
@property (class, readonly, getter=isShared) Loader *shared;
@property (copy) void (^progress)(int done);
/// Starts a load.
- (nullable id<Loading>)loadURL:(NSURL *)url completion:(Completion)done NS_SWIFT_NAME(load(_:done:));
+ (instancetype)loaderWithNames:(NSArray<Name *> *)names, ...;
@end

@interface Loader ()
- (void)reset;
@end

@implementation Loader
- (id<Loading>)loadURL:(NSURL *)url completion:(Completion)done {
    Task *task = [[Task alloc] initWithURL:url];
    [self.cache storeImage:nil forKey:Key(url)];
    [super reset];
    [_queue run:^(Image *image) { [image decode]; }];
    for (Task *other in self.tasks) { [other cancel]; }
    @weakify(self);
    [task performSelector:@selector(finish:with:)];
    return task;
}
static int Key(NSURL *url) { return 0; }
@end

@implementation UIView (Loading)
+ (instancetype)placeholder { return [self new]; }
@end

NS_ASSUME_NONNULL_END

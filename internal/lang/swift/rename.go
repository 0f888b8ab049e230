package swift

import "codetree/internal/lang"

var renames = lang.Renames{
	Keywords: `
		Any Self as associatedtype break case catch class continue default defer deinit do else enum extension
		fallthrough false fileprivate for func guard if import in init inout internal is let nil operator private
		protocol public repeat rethrows return self static struct subscript super switch throw throws true try
		typealias var where while _`,
	Hooks:         "callAsFunction wrappedValue projectedValue",
	OverrideMarks: "override",
}
